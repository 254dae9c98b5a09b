# Drives headless Firefox from bash. Its Marionette protocol is "LENGTH:JSON" on a local port, which
# the browser chooses and writes to a file in its profile.

start_browser() {
  local port=$work/profile/MarionetteActivePort deadline=$((SECONDS + seconds_to_answer))
  find_browser firefox-esr firefox
  mkdir "$work/profile"
  printf 'user_pref("%s", %s);\n' marionette.port 0 network.dns.disabled true \
    > "$work/profile/user.js"
  # The window's size and the user's settings are set from the browser's own side.
  spawn_browser env HOME="$work" MOZ_REMOTE_ALLOW_SYSTEM_ACCESS=1 "$browser" --headless \
    --marionette --no-remote --profile "$work/profile"
  until [[ -s $port ]]; do
    kill -0 "$browser_process" 2> /dev/null && ((SECONDS <= deadline)) || give_up "does not answer"
    sleep 0.1
  done
  exec 3<> "/dev/tcp/127.0.0.1/$(< "$port")"
  receive
  send WebDriver:NewSession
  send WebDriver:SetWindowRect '"width": 1300, "height": 1000'
  navigate about:blank
}

close_browser() { kill "$browser_process" 2> /dev/null || :; }

# Leaves the next message in $reply.
receive() {
  local LC_ALL=C length
  IFS= read -r -d : -t "$seconds_to_answer" -u 3 length &&
    IFS= read -r -d '' -n "$length" -u 3 reply || give_up "does not answer"
}

# send COMMAND [PARAMETERS]: leaves the answer in $reply. An error ends the test.
send() {
  local LC_ALL=C request="[0, 1, \"$1\", {${2-}}]"
  printf '%d:%s' "${#request}" "$request" >&3
  receive
  [[ $reply == '[1,1,null,'* ]] || give_up "answers $1 with $reply"
}

run_script() {
  send WebDriver:ExecuteScript "\"script\": \"return window.eval(arguments[0])\", \"args\": [\"$1\"]"
}

navigate() { send WebDriver:Navigate "\"url\": \"$1\""; }
reload_page() { send WebDriver:Refresh; }

run_in_browser() {
  send Marionette:SetContext '"value": "chrome"'
  send WebDriver:ExecuteScript "\"script\": \"$1\""
  send Marionette:SetContext '"value": "content"'
}

# A window cannot be as small as a phone, but the page within it can.
resize() {
  run_in_browser "Object.assign(gBrowser.selectedBrowser.style, {width: '$1px', height: '$2px'})"
}

emulate() {
  local setting
  case $1:$2 in
    prefers-color-scheme:dark) setting="'layout.css.prefers-color-scheme.content-override', 0" ;;
    prefers-reduced-motion:reduce) setting="'ui.prefersReducedMotion', 1" ;;
  esac
  run_in_browser "Services.prefs.setIntPref($setting)"
}

# act SOURCE ACTION...
act() {
  local IFS=,
  send WebDriver:PerformActions "\"actions\": [{$1, \"actions\": [${*:2}]}]"
}

# key_action TYPE KEY
key_action() {
  local key=$2 entry
  for entry in Backspace=03 Shift=08 Control=09 Escape=0C PageUp=0E PageDown=0F End=10 Home=11 \
    ArrowLeft=12 ArrowUp=13 ArrowRight=14 ArrowDown=15 Delete=17; do
    [[ ${entry%=*} != "$2" ]] || key=\\uE0${entry#*=}
  done
  actions+=("{\"type\": \"$1\", \"value\": \"$key\"}")
}

press() {
  local actions=() key
  for key in ${2-} "$1"; do key_action keyDown "$key"; done
  for key in "$1" ${2-}; do key_action keyUp "$key"; done
  act '"type": "key", "id": "keys"' "${actions[@]}"
}

stroke() {
  local actions=() point
  for point in "${@:2}"; do actions+=("{\"type\": \"pointerMove\", $point}"); done
  act "\"type\": \"pointer\", \"id\": \"$1\", \"parameters\": {\"pointerType\": \"$1\"}" \
    "${actions[0]}" '{"type": "pointerDown", "button": 0}' "${actions[@]}" \
    '{"type": "pointerUp", "button": 0}'
}
