# shellcheck shell=bash
# Completion for bash. All that it offers is read from kerf's own help.

# The first words of the indented lines under the given headings.
_kerf_entries() {
  local headings=$1
  shift
  "$@" 2>/dev/null | sed -nE "/^($headings):?\$/,/^\$/s/^  ([a-z][^ ]*).*/\\1/p"
}

_kerf() {
  local kerf=$1 word=$2 before=$3 command=${COMP_WORDS[1]} target=${COMP_WORDS[2]:-} offers=
  if ((COMP_CWORD == 1)); then
    offers=$(_kerf_entries 'Subcommands|SUBCOMMANDS' "$kerf" --help)
  elif [[ $word == -* ]]; then
    offers=$("$kerf" help "$command" 2>/dev/null | grep -oE -- '--[a-z-]+')
  elif [[ $before == --result ]]; then
    offers=$(_kerf_entries Outputs "$kerf" help "$target")
  elif [[ $before == --score ]]; then
    offers=$(_kerf_entries 'Pipelines|Nodes' "$kerf" list)
  elif [[ $before == = || ${COMP_WORDS[COMP_CWORD]} == = || ($before == --* && $before != --output) ]]; then
    return # A value, which is most often a file.
  elif ((COMP_CWORD == 2)) && [[ $command != new-plugin && $command != test ]]; then
    offers=$(_kerf_entries 'Pipelines|Nodes' "$kerf" list)
    mapfile -t COMPREPLY < <(compgen -f -X '!*.yaml' -- "$word")
  elif [[ $command == tune && ($before == -o || $before == --output) ]]; then
    return
  elif [[ $command =~ ^(run|batch|edit|eval|tune)$ ]]; then
    local heading=Inputs
    [[ $before == -o || $before == --output ]] && heading=Outputs
    offers=$(_kerf_entries $heading "$kerf" help "$target" | sed 's/$/=/')
    compopt -o nospace 2>/dev/null
  fi
  local offer
  while read -r offer; do
    if [[ $offer && $offer == "$word"* ]]; then COMPREPLY+=("$offer"); fi
  done <<<"$offers"
}

complete -o default -F _kerf kerf
