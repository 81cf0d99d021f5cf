// A hand of 看虎: played, opened from a file, stepped through and reviewed.

import { Game } from "./game.js";
import { download } from "./local-files.js";

export function handPanel(panel) {
  const part = (selector) => panel.part(selector);
  const ownCards = () => [...panel.form.querySelectorAll("[name=card]")];
  const chosen = () => ownCards().filter((box) => box.checked).map((box) => box.value);
  let view;
  /** The plays of which the review on screen was made, and the one that is being searched. */
  let reviewed;
  let reviewing;
  const plays = () => game.state.reading + view.record;

  const game = new Game(panel, {
    view: "hand",
    prefix: "",
    lists: ["players", "leader", "opponent"],
    live: ["opponent"],
    record: ["hands", "camp", "turned", "moves", "seats", "at", "seat", "played"],
    show,
  });

  function show(reply) {
    view = reply;
    const isAsked = view.mover !== null;
    part(".illegal").textContent = view.illegal;
    part(".kept").textContent = view.kept;
    part(".account").scrollTop = part(".account").scrollHeight;
    part(".play").hidden = part(".suggest").hidden = !isAsked;
    part(".pass").hidden = !view.mayPass;
    part(".undo").hidden = !view.mayUndo;
    part(".step-through").hidden = Boolean(view.at) || !view.moves;
    part(".review").hidden = !view.allowed || !(view.over || view.at);
    part(".onward").hidden = isAsked || view.over;
    part(".stepper").hidden = !view.at;
    for (const button of panel.form.querySelectorAll("[data-step]")) button.ariaDisabled = stepOf(button) === view.shown;
    if (reviewed !== plays()) part(".reviewed").replaceChildren();
    allowPlay();
    showLeader();
    if (view.at) return part(".stepper :focus") ?? part("[data-step='1']");
    return isAsked ? (ownCards()[0] ?? part(".pass")) : part(".summary");
  }

  function stepOf(button) {
    return Math.max(0, Math.min(view.allowed, view.shown + Number(button.dataset.step)));
  }

  function allowPlay() {
    part(".play").disabled = !chosen().length;
  }

  async function suggest() {
    const reply = await panel.ask({ panel: "hand", ...game.state, suggest: true });
    if (!reply) return;
    for (const box of ownCards()) box.checked = reply.suggestion.includes(box.value);
    allowPlay();
    part(reply.suggestion.length ? ".play" : ".pass").focus();
  }

  async function review() {
    const record = plays();
    if (reviewing === record) return;
    reviewing = record;
    const reply = await panel.errand({ panel: "review", ...game.state });
    reviewing = undefined;
    if (!reply || record !== plays()) return;
    reviewed = record;
    part(".reviewed").innerHTML = reply.html;
    if (document.activeElement === part(".review")) part(".reviewed").scrollIntoView({ block: "nearest" });
  }

  /** The reader keeps their seat, unless they have chosen another leader. */
  function playOn() {
    const leader = panel.fields.leader.value;
    const seat = leader === game.state.leader ? game.state.seat : "";
    game.act({ onward: true }, { at: String(view.shown), leader, seat }, { anew: true });
  }

  /** A hand that one person played is against the computer, whoever played the last. */
  function open(saved) {
    const isAlone = saved.seat && panel.fields.opponent.value === "people";
    game.open(isAlone ? { opponent: "competent", ...saved } : saved);
    showLeader();
  }

  /** Among people, A leads. */
  function showLeader() {
    panel.fields.leader.closest("label").hidden = panel.fields.opponent.value === "people";
  }

  const play = () => chosen().length && game.act({ move: chosen().join(" ") });
  const goTo = (number) => game.act({}, { at: String(number) });
  panel.onClick({
    ".play": play,
    ".pass": () => game.act({ move: "" }),
    ".undo": () => game.act({ undo: true }),
    ".suggest": suggest,
    ".save": () => download(`kanhu-${game.state.deal || "hand"}.json`, view.record),
    ".step-through": () => goTo(0),
    "[data-step]": (button) => goTo(stepOf(button)),
    "[data-at]": (button) => goTo(button.dataset.at),
    ".onward": playOn,
    ".review": review,
  });
  panel.onFile(part(".open-hand input"), "open-hand", open);
  panel.fields.opponent.addEventListener("input", showLeader);
  showLeader();
  part(".table").addEventListener("input", allowPlay);
  part(".table").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // Left alone, Enter would submit the form and deal again.
    event.preventDefault();
    play();
  });
}
