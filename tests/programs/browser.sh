# Drives headless Chromium from bash. The DevTools protocol is JSON messages, each ended by a NUL,
# which the browser reads from descriptor 3 and writes to descriptor 4.

# start_browser FOLDER: keeps its files there. Exits with 77 if there is no browser.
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

# evaluate JAVASCRIPT: waits if it gives a promise, and leaves the result as text in $value.
evaluate() {
  local code=${1//\\/\\\\}
  code=${code//\"/\\\"}
  code="Promise.resolve((${code//$'\n'/\\n})).then(encodeURIComponent)"
  send Runtime.evaluate "\"expression\": \"$code\", \"awaitPromise\": true"
  [[ $reply =~ \"value\":\"([^\"]*)\" ]]
  printf -v value %b "${BASH_REMATCH[1]//%/\\x}"
}

# wait_until JAVASCRIPT: for as long as it takes, short of a hang.
wait_until() {
  local tries
  for ((tries = 0; tries < 1200; tries++)); do
    evaluate "$1"
    [[ $value != true ]] || return 0
    sleep 0.05
  done
  echo "never true: $1" >&2
  exit 1
}

visit() {
  send Page.navigate "\"url\": \"file://$1\""
  wait_until "location.href.endsWith('${1##*/}') && document.readyState == 'complete'"
}

set_window() {
  send Emulation.setDeviceMetricsOverride \
    "\"width\": $1, \"height\": $2, \"deviceScaleFactor\": 1, \"mobile\": false"
}

# prefer FEATURE VALUE: a setting of the user's, such as prefers-color-scheme.
prefer() {
  send Emulation.setEmulatedMedia "\"features\": [{\"name\": \"$1\", \"value\": \"$2\"}]"
}

press() {
  send Input.dispatchKeyEvent "\"type\": \"keyDown\", \"key\": \"$1\""
  send Input.dispatchKeyEvent "\"type\": \"keyUp\", \"key\": \"$1\""
}

# click SELECTOR [SHARE]: with the mouse, at this share of the element's width.
click() {
  evaluate "(box => '\"x\": ' + (box.x + box.width * ${2-0.5}) + ', \"y\": ' +
    (box.y + box.height / 2))(document.querySelector('$1').getBoundingClientRect())"
  local type
  for type in mousePressed mouseReleased; do
    send Input.dispatchMouseEvent \
      "\"type\": \"$type\", $value, \"button\": \"left\", \"clickCount\": 1"
  done
}
