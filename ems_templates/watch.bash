# Read by each bash of a step. It tells run-step of any member of a pipeline that a signal has ended.

__watch() {
  local status
  for status in "$@"; do
    # SIGPIPE is how a pipeline into `head` ends.
    if ((status > 128 && status < 160 && status != 141)); then kill -USR1 "$MOSES_PLUGINS_STEP"; fi
  done
}
trap '__watch "${PIPESTATUS[@]}"' DEBUG EXIT
