// What each clone must hold, worked out from who has heard of what. It uses nothing of the product's.

const FRAME = /^(?:#{1,2} (?:Decisions|History|Learnings|Archived Entries)(?: Archive)?)?$/;

export class Model {
  /** Every text ever written, by its number, which the text shows as `<number>`. An edit writes a new one. */
  items = [];
  places = new Map();

  at(place) {
    return this.places.getOrInsert(place, { written: new Set(), removed: new Set() });
  }

  write(place, key, textFor) {
    const id = this.items.length;
    this.items.push({ id, key, text: textFor(id) });
    this.at(place).written.add(id);
    return this.items[id];
  }

  remove(place, id) {
    this.at(place).removed.add(id);
  }

  tell(from, to) {
    for (const fact of ['written', 'removed'])
      for (const id of this.at(from)[fact]) this.at(to)[fact].add(id);
  }

  held(place, key) {
    const { written, removed } = this.at(place);
    return this.items.filter((item) => item.key === key && written.has(item.id) && !removed.has(item.id));
  }

  /** What is wrong with `content`, which is a file followed by its archive. */
  faults(place, key, content) {
    const held = this.held(place, key);
    const faults = [];
    let rest = content.replaceAll('\r\n', '\n');
    for (const { id, text } of held) {
      const copies = rest.split(`<${id}>`).length - 1;
      if (copies !== 1) faults.push(`${copies ? 'doubled' : 'lost'} <${id}>`);
      else if (!rest.includes(`\n${text}`)) faults.push(`torn <${id}>`);
      rest = rest.replaceAll(`\n${text}`, '\n');
    }
    for (const [mark, id] of rest.matchAll(/<(\d+)>/g))
      if (!held.includes(this.items[id])) faults.push(`returned ${mark}`);
    if (faults.length > 0) return faults;
    return rest.split('\n').flatMap((line) => (FRAME.test(line) ? [] : [`left over: ${line}`]));
  }
}
