const FIRST_SLOTS = 1024;
/** Unknown to whoever wrote the list, so that no list can be made to collide. */
const SEED = (Math.random() * 2 ** 32) | 0;

function seededHash(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return hash;
}

/**
 * Strings in the order that they came, each once. A Map of a million URLs spends most of its time following pointers
 * to keys that turn out to differ, so this table keeps each hash beside its index.
 */
export class DistinctStrings {
  readonly items: string[] = [];
  /** Pairs of a hash and an index plus 1, at most half of them in use. */
  private slots = new Int32Array(2 * FIRST_SLOTS);
  private lastHash = 0;
  private lastSlot = 0;

  /** -1 for a string that is not here. */
  indexOf(text: string): number {
    const { slots, items } = this;
    const hash = seededHash(text);
    let slot = (hash << 1) & (slots.length - 1);
    while (slots[slot + 1] !== 0 && (slots[slot] !== hash || items[slots[slot + 1]! - 1] !== text))
      slot = (slot + 2) & (slots.length - 1);
    this.lastHash = hash;
    this.lastSlot = slot;
    return slots[slot + 1]! - 1;
  }

  /** Adds the string that the last `indexOf` did not find, and gives its index. */
  addMissing(text: string): number {
    this.slots[this.lastSlot] = this.lastHash;
    this.slots[this.lastSlot + 1] = this.items.push(text);
    if (this.items.length * 4 > this.slots.length) this.grow();
    return this.items.length - 1;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from]! << 1) & (slots.length - 1);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.slots = slots;
  }
}
