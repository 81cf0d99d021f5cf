// Draw Five and Draw Three, round after round. Python draws the controls, and each says what it does.

import { Game } from "./game.js";

export function drawPanel(panel) {
  const { "draw-game": kind, "draw-players": players } = panel.fields;

  const game = new Game(panel, {
    view: "draw",
    prefix: "draw-",
    lists: ["game", "players", "opponent"],
    live: [],
    record: ["moves"],
    show(reply) {
      panel.part(".totals").textContent = reply.totals;
      panel.part(".account-box").hidden = !reply.account;
      return panel.part(".results .primary") ?? panel.part(".results button:not(.save-picture)");
    },
  });

  function limitPlayers() {
    const { most } = kind.selectedOptions[0].dataset;
    for (const option of players) option.disabled = Number(option.value) > Number(most);
    if (players.selectedOptions[0].disabled) players.value = most;
  }

  panel.onClick({
    "[data-row]": (button) => game.act({ row: button.dataset.row }),
    "[data-turn]": (button) => game.act({}, { moves: [game.state.moves, button.dataset.turn].filter(Boolean).join(".") }),
  });
  kind.addEventListener("input", limitPlayers);
  players.addEventListener("focus", limitPlayers);
}
