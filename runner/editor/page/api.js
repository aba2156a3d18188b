// Asks the server. An answer is a stream of frames; see frames.h.

export class Unreachable extends Error {}

/**
 * Calls `take` with each frame as it arrives. Rejects with the server's error.
 * @param {string} question
 * @param {object} request
 * @param {(head: any, body: Uint8Array<ArrayBuffer>) => void} take
 */
export async function stream(question, request, take) {
  const lost = () => {
    throw new Unreachable("Start it again, and open the address that it prints.");
  };
  const body = JSON.stringify(request);
  const response = await fetch(`api/${question}`, { method: "POST", body }).catch(lost);
  if (response.status === 403) lost();
  if (!response.ok || !response.body) throw new Error(await response.text());

  const reader = response.body.getReader();
  let rest = new Uint8Array(0);
  const read = async (/** @type {number} */ count) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count;) {
      if (rest.length === 0) {
        const chunk = await reader.read().catch(lost);
        if (chunk.done) return null;
        rest = chunk.value;
      }
      const part = rest.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      rest = rest.subarray(part.length);
    }
    return bytes;
  };
  for (let lengths; (lengths = await read(8));) {
    const [headLength, bodyLength] = new Uint32Array(lengths.buffer);
    const head = JSON.parse(new TextDecoder().decode(await read(headLength) ?? lost()));
    if (head.error) throw new Error(head.error);
    take(head, await read(bodyLength) ?? lost());
  }
}

/**
 * For an answer of one frame.
 * @param {string} question
 * @param {object} [request]
 * @returns {Promise<any>}
 */
export async function ask(question, request = {}) {
  let answer;
  await stream(question, request, (head) => { answer = head; });
  return answer;
}
