interface PendingState {
  since: number;
}

function showPending(state: PendingState) {
  const since = format(state.since);
  screen.clear();
  screen.print(since);
}

function reset() {
  screen.home();
}
