#!/usr/bin/env bash
# The farm client and the practice service, on loopback.
# shellcheck source=tests/lib.sh
source "$(dirname "$0")/../lib.sh"

# serve OPTION...: starts a service for one game, and sets $port and $server.
serve() {
  local address
  mkfifo announced
  "$GRIDC" serve centaur --port 0 --games 1 "$@" >announced 2>served &
  server=$!
  trap 'kill $server 2>/dev/null || true' EXIT
  read -r _ _ address <announced
  port=${address##*:}
}

# visit TEXT: says it all at once, and leaves the service's side in `heard`.
visit() {
  exec 3<>"/dev/tcp/127.0.0.1/$port"
  printf '%b' "$1" >&3
  cat <&3 >heard || true
  wait "$server"
}

test_a_whole_game_earns_the_flag() {
  serve --flag 'FCSC{tested}'
  exits 0 gridc play centaur --port "$port" --record game.txt
  equal "$(cat out)" 'FCSC{tested}'
  holds err 'round 100: 16x16 farm'
  equal "$(grep -c 'END MAZE' game.txt)" 100
  wait "$server"
  holds served 'game 1: won'
}

test_closing_text_stands_in_for_a_flag() {
  serve --rounds 2 --flag none
  exits 0 gridc play centaur --port "$port" --rounds 2 --quiet --backend glpk --no-presolve
  holds out 'Your flag: none'
  equal "$(cat err)" ''
}

test_the_farm_in_hand_is_saved_beside_older_ones() {
  echo older >centaur-round-2.txt
  serve --rounds 2 --flag none
  exits 5 gridc play centaur --port "$port"
  holds err 'after 2 of 100 farms'
  holds err 'saved in centaur-round-2-2.txt'
  holds centaur-round-2.txt older
  exits 0 gridc solve centaur-round-2-2.txt
}

test_a_wrong_answer_is_refused() {
  serve
  visit 'START\r\n[((0, 0), (1, 1))]\r\n'
  holds heard 'your solution is incorrect'
}

test_a_late_answer_is_refused() {
  serve --time-limit 0.05
  visit ''
  holds heard 'time is up'
}

test_a_line_without_end_is_refused() {
  serve
  visit "$(printf '%4096s' '')"
  holds served 'longer than 4096 bytes'
}

run_tests
