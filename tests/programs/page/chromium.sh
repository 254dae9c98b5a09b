# Drives headless Chromium from bash. The DevTools protocol is JSON messages, each ended by a NUL,
# which the browser reads from descriptor 3 and writes to descriptor 4.

start_browser() {
  local browser sandbox=()
  browser=$(command -v chromium chromium-browser google-chrome google-chrome-stable | head -1) || :
  [[ -n $browser ]] || { echo "skipped: no Chromium on PATH"; exit 77; }
  ((EUID != 0)) || sandbox=(--no-sandbox)
  mkfifo "$1/requests" "$1/replies"
  "$browser" --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update ${sandbox[@]+"${sandbox[@]}"} \
    --user-data-dir="$1/profile" --remote-debugging-pipe \
    3< "$1/requests" 4> "$1/replies" > "$1/browser.log" 2>&1 &
  browser_process=$!
  exec 3> "$1/requests" 4< "$1/replies"
  request_number=0 session=

  send Target.createTarget '"url": "about:blank"'
  [[ $reply =~ \"targetId\":\"[^\"]*\" ]]
  send Target.attachToTarget "${BASH_REMATCH[0]}, \"flatten\": true"
  [[ $reply =~ \"sessionId\":\"[^\"]*\" ]]
  session="${BASH_REMATCH[0]},"
  send Runtime.enable
}

# The browser ends when its pipe is closed.
stop_browser() {
  [[ -n ${browser_process-} ]] || return 0
  exec 3>&- 4<&-
  wait "$browser_process" || :
}

# send METHOD [PARAMETERS]: leaves the answer in $reply. An exception in the page ends the test.
send() {
  request_number=$((request_number + 1))
  printf '{"id": %d, %s "method": "%s", "params": {%s}}\0' \
    "$request_number" "$session" "$1" "${2-}" >&3
  while IFS= read -r -d '' -u 4 reply; do
    [[ $reply != *'"exceptionDetails"'* ]] || break
    [[ $reply != "{\"id\":$request_number,\"result\""* ]] || return 0
    [[ $reply != "{\"id\":$request_number,"* ]] || break
  done
  echo "$1 failed: ${reply:-the browser has gone}" >&2
  exit 1
}

run_script() { send Runtime.evaluate "\"expression\": \"$1\", \"awaitPromise\": true"; }
navigate() { send Page.navigate "\"url\": \"$1\""; }
reload_page() { send Page.reload; }

set_window() {
  send Emulation.setDeviceMetricsOverride \
    "\"width\": $1, \"height\": $2, \"deviceScaleFactor\": 1, \"mobile\": false"
}

prefer() {
  send Emulation.setEmulatedMedia "\"features\": [{\"name\": \"$1\", \"value\": \"$2\"}]"
}

press() {
  local type modifiers=0 code=0
  case ${2-} in Control) modifiers=2 ;; Shift) modifiers=8 ;; esac
  case $1 in ' ') code=32 ;; Escape) code=27 ;; esac # for what the browser itself does with them
  for type in keyDown keyUp; do
    send Input.dispatchKeyEvent "\"type\": \"$type\", \"key\": \"$1\", \"modifiers\": $modifiers,
      \"windowsVirtualKeyCode\": $code"
  done
}

mouse_event() {
  send Input.dispatchMouseEvent "\"type\": \"$1\", $2, \"button\": \"left\", \"clickCount\": ${3-1}"
}

stroke() {
  local point
  if [[ $1 == touch ]]; then
    send Input.dispatchTouchEvent "\"type\": \"touchStart\", \"touchPoints\": [{$2}]"
    for point in "${@:3}"; do
      send Input.dispatchTouchEvent "\"type\": \"touchMove\", \"touchPoints\": [{$point}]"
    done
    send Input.dispatchTouchEvent '"type": "touchEnd", "touchPoints": []'
  else
    mouse_event mousePressed "$2"
    for point in "${@:3}"; do mouse_event mouseMoved "$point"; done
    mouse_event mouseReleased "${!#}"
  fi
}
