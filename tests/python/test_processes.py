"""Threads, signals, forks and the end of the interpreter."""

import kerf
import numpy as np
import pytest
from conftest import BOX, photo, script

# Each of these would take hours.
ONE_NODE = """kerf.solve_mrf(np.random.rand(300, 300, 9), solver="gibbs", iterations=10**8)"""
MANY_NODES = """kerf.run('''{kerf: 1, outputs: {n: $loop.n},
    nodes: {loop: {repeat: 100000000000, carry: {sum: {first: 0, next: $n}},
                   nodes: {n: {use: basic.add, a: $sum, b: 1}}}}}''')"""
HEAD = "import _thread, os, signal, threading, time, kerf, numpy as np\n"


@pytest.mark.parametrize(
    "call, interrupt",
    [
        (ONE_NODE, "os.kill(os.getpid(), signal.SIGINT)"),
        (MANY_NODES, "os.kill(os.getpid(), signal.SIGINT)"),
        (MANY_NODES, "_thread.interrupt_main()"),
    ],
    ids=["in a node", "between nodes", "without a signal"],
)
def test_another_thread_runs_meanwhile_and_interrupts(call, interrupt):
    done = script(f"""{HEAD}
signal.signal(signal.SIGINT, signal.default_int_handler)
kerf.solve_mrf, kerf.run
threading.Timer(0.5, lambda: {interrupt}).start()
try:
    {call}
except KeyboardInterrupt:
    print(*kerf.basic.add(1, 2).values())
""")
    assert done.stdout == "3.0\n"


def test_a_handler_that_raises_nothing_lets_the_call_finish():
    script(f"""{HEAD}
heard = []
signal.signal(signal.SIGINT, lambda *_: heard.append(1))

@kerf.node(name="own.knock")
def knock() -> int:
    if not heard:
        signal.raise_signal(signal.SIGINT)
    return 7

assert kerf.run("own.knock").result == 7 and heard
""")


def test_daemon_threads_do_not_spoil_the_exit():
    done = script(f"""{HEAD}
def small_calls():
    while True:
        kerf.threshold(np.eye(9))

kerf.threshold, kerf.solve_mrf
for work in (small_calls, lambda: {ONE_NODE}):
    threading.Thread(target=work, daemon=True).start()
survivors = kerf.Kept("threshold", np.eye(9)), kerf.threshold(np.eye(9))
time.sleep(0.3)
""")
    assert done.stderr == ""


def test_any_number_of_threads_gives_the_same():
    image = photo(300, 400)
    alphas = [kerf.grabcut(image, "10% 10% 80% 80%", threads=n).alpha for n in (1, 2, 999)]
    assert np.array_equal(alphas[0], alphas[1]) and np.array_equal(alphas[0], alphas[2])


def test_one_thread_starts_no_other():
    script("""
        import os, kerf
        from conftest import photo
        image, before = photo(300, 400), os.listdir("/proc/self/task")
        assert kerf.set_threads(1) == 0
        kerf.kmeans(image)
        assert os.listdir("/proc/self/task") == before
    """)


@pytest.mark.parametrize("scheduler", ["threads", "fork", "spawn"])
def test_dask_and_multiprocessing(scheduler):
    script(f"""
        import multiprocessing, dask, kerf, numpy as np
        from conftest import photo

        if __name__ == "__main__":
            images = [photo(seed=seed) for seed in range(6)]
            expected = [kerf.grabcut(image, {BOX}).alpha for image in images]
            if {scheduler == "fork"}:
                with multiprocessing.get_context("fork").Pool(2) as pool:
                    results = pool.starmap(kerf.grabcut, [(image, {BOX}) for image in images])
            else:
                tasks = [dask.delayed(kerf.grabcut)(image, {BOX}) for image in images]
                how = "threads" if {scheduler == "threads"} else "processes"
                results = dask.compute(*tasks, scheduler=how, num_workers=2, chunksize=1)
            assert all(np.array_equal(r.alpha, e) for r, e in zip(results, expected, strict=True))
    """)


def test_a_fork_while_other_threads_are_in_calls():
    script(f"""{HEAD}
image = np.random.rand(40, 40)
kerf.threshold(image)

def calls():
    while True:
        kerf.threshold(image)

for _ in range(2):
    threading.Thread(target=calls, daemon=True).start()
for _ in range(40):
    if (child := os.fork()) == 0:
        signal.alarm(60)
        kerf.threshold(image)
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
""")
