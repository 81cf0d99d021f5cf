// Answers a query on the search page. It follows search_index.py and searching.py in
// kanhu_edition/text/ step for step, on the index that they made; change them together.
addEventListener("DOMContentLoaded", () => {
  "use strict";

  const [HEADWORD, PASSAGE, NAMED, PHRASE, WHOLE_WORD, MOST_COUNTED] = [2000, 1000, 200, 50, 10, 9];
  const ID = 1500;
  const SHORTEST_RUN_ON = 5;
  const PINYIN = /^(?:[aeioungr]|[bcdfhj-mpqstw-z](?=[aeiouh])){4,40}$/;
  const CONTEXT = { en: 70, "zh-Hant": 24, "zh-Hans": 24 };

  const index = window.kanhuIndex;
  const [typed, plain] = index.levelling.map((column) => [...column]);
  const levelling = new Map(typed.map((character, n) => [character, plain[n]]));
  const otherNames = new Map(index.otherNames);
  const han = new RegExp(`[${index.han}]`, "u");
  const latin = /[a-z0-9]/;

  // Offsets count whole characters, as in Python, though 𤢶 takes two places in a key.
  function keyed(text) {
    const characters = [...text];
    const offsets = [];
    let key = "";
    let inWord = false;
    characters.forEach((character, at) => {
      const level = levelling.get(character) ?? character;
      const isLatin = latin.test(level);
      const unit = isLatin && !inWord ? ` ${level}` : level;
      inWord = isLatin;
      if (!isLatin && !han.test(level)) return;
      key += unit;
      while (offsets.length < key.length) offsets.push(at);
    });
    return { characters, key, offsets };
  }

  const syllables = (key) => key.replace(/[ 1-5]/g, "").replaceAll("v", "u");
  const length = (text) => [...text].length;
  const documents = index.documents.map(([id, kind, title, address, fields, cuts, sounds, glosses]) => ({
    id,
    kind,
    title,
    address,
    cuts,
    sounds: sounds.split(" "),
    glosses: glosses.map((text) => ({ role: "text", lang: "en", ...keyed(text) })),
    idKey: keyed(id).key,
    fields: fields.map(([role, lang, text]) => ({ role, lang, ...keyed(text) })),
  }));
  for (const entry of documents) {
    entry.keys = entry.fields.map(({ key }) => key).join("|");
    entry.letters = entry.keys.replaceAll(" ", "");
  }
  const passages = documents.filter(({ kind }) => kind === "passage");
  const commentary = documents.filter(({ kind }) => kind !== "passage");

  function hit(score, entry, kind, field, at = 0, size = 0) {
    const { id, title, address } = entry;
    const { characters, offsets, lang, role } = field;
    const [first, last] = size ? [offsets[at], offsets[at + size - 1] + 1] : [0, 0];
    const start = Math.max(first - CONTEXT[lang], 0);
    const end = last + CONTEXT[lang] * (size ? 1 : 2);
    const text = (from, to) => characters.slice(from, to).join("");
    let [before, after] = [text(start, first), text(last, end)];
    if (start) before = `…${before.replace(/^[!-~]* /, "")}`;
    if (end < characters.length) after = `${after.replace(/ [!-~]*$/, "")}…`;
    const match = text(first, last);
    const inCopyText = role === "copy";
    return { score, id, kind, title, address, before, match, after, lang, inCopyText, entry, field };
  }

  function startsOf(text, needle) {
    const starts = [];
    for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) starts.push(at);
    return starts;
  }

  const counted = (list) => Math.min(list.length, MOST_COUNTED);

  function inPassages(phrase) {
    return passages.flatMap((passage) => {
      const field = passage.fields.find(({ key }) => key.includes(phrase));
      if (!field) return [];
      const starts = startsOf(field.key, phrase);
      const isCut = (at) => field.role === "text" && passage.cuts.includes(length(field.key.slice(0, at)));
      const whole = starts.filter((at) => isCut(at) && isCut(at + phrase.length));
      const score = PASSAGE + WHOLE_WORD * counted(whole) + counted(starts);
      return hit(score, passage, "passage", field, whole[0] ?? starts[0], phrase.length);
    });
  }

  function runningOn(phrase) {
    for (const layer of [0, -1]) {
      const fields = passages.map((passage) => passage.fields.at(layer));
      let at = fields.map(({ key }) => key).join("").indexOf(phrase);
      if (at < 0) continue;
      return fields.flatMap((field, n) => {
        const [start, end] = [Math.max(at, 0), Math.min(at + phrase.length, field.key.length)];
        at -= field.key.length;
        return start < end ? hit(PASSAGE, passages[n], "partial", field, start, end - start) : [];
      });
    }
    return [];
  }

  function inPart(needles) {
    const phrase = needles.join("");
    const running = length(phrase) >= SHORTEST_RUN_ON ? runningOn(phrase) : [];
    if (running.length) return running;
    return passages.flatMap((passage) => {
      const [field] = passage.fields;
      if (!needles.every((needle) => field.key.includes(needle))) return [];
      return hit(PASSAGE, passage, "partial", field, field.key.indexOf(needles[0]), needles[0].length);
    });
  }

  function bySound(bare) {
    return passages.flatMap((passage) => {
      const edges = [0];
      for (const sound of passage.sounds) edges.push(edges.at(-1) + sound.length);
      const runs = startsOf(passage.sounds.join(""), bare)
        .map((at) => [edges.indexOf(at), edges.indexOf(at + bare.length)])
        .filter((run) => !run.includes(-1));
      if (!runs.length) return [];
      const whole = runs.find((run) => run.every((edge) => passage.cuts.includes(edge)));
      const [start, end] = whole ?? runs[0];
      const score = (end - start > 1 ? NAMED : 0) + (whole ? WHOLE_WORD : 0);
      const [field] = passage.fields;
      const [from, to] = [start, end].map((count) => [...field.key].slice(0, count).join("").length);
      return hit(score, passage, "sound", field, from, to - from);
    });
  }

  function inGlosses(phrase) {
    return passages.flatMap((passage) => {
      const candidates = passage.glosses.flatMap((field) => {
        const sense = field.offsets.findLastIndex((at) => at < field.characters.indexOf(":")) + 1;
        const at = field.key.indexOf(phrase, sense);
        if (at < 0) return [];
        const isWhole = !latin.test(field.key.charAt(at + phrase.length));
        const score = (isWhole ? WHOLE_WORD : 0) + (field.key.slice(sense) === phrase ? PHRASE : 0);
        return hit(score, passage, "gloss", field, at, phrase.length);
      });
      return candidates.sort(bestFirst).slice(0, 1);
    });
  }

  function inCommentary(entry, needles) {
    if (!needles.every((needle) => entry.fields.some(({ key }) => key.includes(needle)))) return [];
    const phrase = needles.join("");
    const names = entry.fields.filter(({ role }) => role === "name").map(({ key }) => key);
    const texts = entry.fields.filter(({ role }) => role === "text");
    let score = names.some((name) => name.includes(phrase)) ? NAMED : 0;
    if (names.includes(phrase)) score = entry.kind === "term" ? HEADWORD : 2 * NAMED;
    for (const needle of [phrase, ...needles]) {
      const field = texts.find(({ key }) => key.includes(needle));
      if (!field) continue;
      const starts = startsOf(field.key, needle);
      const whole = starts.filter((at) => !latin.test(field.key.charAt(at + needle.length)));
      score += (needle === phrase ? PHRASE : 0) + (whole.length ? WHOLE_WORD : 0) + counted(starts);
      if (names.includes(phrase) && field.lang !== texts[0].lang) break;
      return [hit(score, entry, entry.kind, field, whole[0] ?? starts[0], needle.length)];
    }
    return [hit(score, entry, entry.kind, texts[0])];
  }

  /** Gives the other names, and the other division of its syllables, under which an entry has these words. */
  function othersOf(needle) {
    const others = otherNames.get(syllables(needle)) ?? [];
    const letters = needle.replaceAll(" ", "");
    const divided = PINYIN.test(letters) && new RegExp(` ${[...letters].join(" ?")}(?![a-z0-9])`);
    return (entry) => [
      ...others.filter((name) => entry.keys.includes(name)),
      ...((divided && entry.letters.includes(letters) && entry.keys.match(divided)) || []),
    ];
  }

  const bestFirst = (a, b) => b.score - a.score;

  function search(query) {
    const needles = query.normalize("NFKC").split(/\s+/).map((word) => keyed(word).key).filter(Boolean);
    if (!needles.length) return [];
    const phrase = needles.join("");
    const found = phrase.includes(" ") ? [] : inPassages(phrase);
    if (!found.length && !phrase.includes(" ")) found.push(...inPart(needles));
    const skipped = found.length ? "translation" : null;
    const bare = syllables(phrase);
    const [whole, ...words] = [phrase, ...needles].map((needle) => othersOf(needle));
    for (const entry of commentary) {
      if (entry.kind === skipped) continue;
      const ways = [needles, ...whole(entry).map((name) => [name])];
      const respelt = needles.map((needle, n) => (entry.keys.includes(needle) ? needle : words[n](entry)[0]));
      if (needles.length > 1 && respelt.every(Boolean)) ways.push(respelt);
      const each = (way) => inCommentary(entry, way).map((found) => ({ ...found, needles: way }));
      const [best] = ways.flatMap(each).sort(bestFirst);
      const isAsked = entry.idKey === phrase && !(best?.score >= ID);
      if (isAsked) found.push(hit(ID, entry, entry.kind, entry.fields[0]));
      else if (best) found.push(best);
    }
    if (phrase.includes(" ") && bare) found.push(...bySound(bare), ...inGlosses(phrase));
    return found.sort(bestFirst).map((each) => ({ needles, ...each }));
  }

  /** The needles as a field spells them, each with its context: the whole phrase if it is there. */
  function spelt(entry, field, needles) {
    const phrase = needles.join("");
    return (field.key.includes(phrase) ? [phrase] : needles).flatMap((needle) =>
      startsOf(field.key, needle).map((at) => hit(0, entry, entry.kind, field, at, needle.length)),
    );
  }

  /**
   * What only the page needs of a hit: the `words` to mark on arrival, and where the match is in
   * its `title`. If neither that nor the context shows it, `name` is the other name that does.
   */
  function matched({ entry, field, needles, match }) {
    const asField = (text) => ({ lang: field.lang, ...keyed(text) });
    const inTitle = spelt(entry, asField(entry.title), needles);
    const names = [...entry.fields.filter(({ role }) => role === "name"), asField(entry.id)];
    const inNames = names.flatMap((name) => spelt(entry, name, needles));
    const inText = match ? spelt(entry, field, needles) : [];
    const words = [match, ...[...inText, ...inTitle, ...inNames].map((each) => each.match)];
    // A name is stored in Traditional, and a Simplified page spells it much as its key does.
    if (!match && han.test(needles[0])) words.push(needles.join(""));
    const [word] = inTitle.map((each) => each.match);
    const at = entry.title.indexOf(word);
    const title = word && { before: entry.title.slice(0, at), match: word, after: entry.title.slice(at + word.length) };
    return { words: [...new Set(words)].filter(Boolean), title, name: !match && !title && inNames[0] };
  }

  Object.assign(window, { kanhuSearch: search, kanhuMatched: matched });
});
