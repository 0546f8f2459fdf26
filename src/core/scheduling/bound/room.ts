// The room that some machines have for pods of one size. Shapes of that size share it, so a zone's loss adds it up once.
import { memoize, once, sumBy } from 'es-toolkit';
import type { View } from '../filters';
import type { Node } from '../nodes';
import { addTo, fitsIn } from '../resources';
import { byPlaces, byVolume, type Scale } from './rivals';

/** The machines that a pod fits on, but for its rules about other pods, with what they have free. */
type Open = ReadonlyMap<Node, number[]>;

export interface Domain {
  name: string;
  /** Any one of its machines. */
  node: Node;
  worth: number;
}

interface Domains {
  byName: ReadonlyMap<string, Domain>;
  richestFirst: Domain[];
  /** No machine lacks the label. */
  areAll: boolean;
}

/** Open machines on one scale. */
export class Measure {
  readonly total: number = 0;
  #domains?: Map<string, Domains>;

  constructor(
    readonly open: Open,
    readonly scale: Scale,
  ) {
    for (const free of open.values()) this.total += scale.worth(free);
  }

  domains(topologyKey: string): Domains {
    const known = (this.#domains ??= new Map<string, Domains>()).get(topologyKey);
    if (known) return known;
    const byName = new Map<string, Domain>();
    let areAll = true;
    for (const [node, free] of this.open) {
      const name = node.labels.get(topologyKey);
      if (name === undefined) areAll = false;
      else byName.set(name, { name, node, worth: (byName.get(name)?.worth ?? 0) + this.scale.worth(free) });
    }
    const domains = { byName, areAll, richestFirst: [...byName.values()].sort((a, b) => b.worth - a.worth) };
    this.#domains.set(topologyKey, domains);
    return domains;
  }
}

const FIRST_LOOK = 8;

export class Room {
  readonly #looks: Measure[] = [];
  #seen = 0;

  /** With `evicts`, the room of pods of a lower priority counts as free. */
  constructor(
    readonly view: View,
    readonly nodes: Node[],
    readonly evicts: boolean,
  ) {}

  #freeOn(node: Node): number[] {
    const { state, shape } = this.view;
    if (!this.evicts) return node.free;
    const free = [...node.free];
    for (const [other, count] of state.residents(node))
      if (other.priority < shape.priority) addTo(free, other.request, count);
    return free;
  }

  /** By volume. Each look has four times the machines of the one before, and there is none after that of all. */
  look(turn: number): Measure | undefined {
    const { view, nodes } = this;
    if (turn < this.#looks.length || this.#seen === nodes.length) return this.#looks[turn];
    const open = new Map(this.#looks.at(-1)?.open);
    for (const enough = FIRST_LOOK * 4 ** turn; this.#seen < nodes.length && open.size < enough; this.#seen++) {
      const node = nodes[this.#seen];
      const free = node && !node.out && node.isSized && !view.portHolder(node) && this.#freeOn(node);
      if (free && fitsIn(free, view.shape.request)) open.set(node, free);
    }
    return (this.#looks[turn] = new Measure(open, byVolume(view.shape, view.shape.reach.room)));
  }

  /** The machines of the last look on other scales. Against what is really to spare, a plentiful resource weighs little. */
  readonly otherMeasures = once((): Measure[] => {
    const { shape } = this.view;
    const open = this.#looks.at(-1)?.open;
    if (!open?.size) return [];
    const spare = shape.request.map((asked, at) => sumBy([...open.values()], (free) => (free[at] ?? 0) - asked + 1));
    const fitted = byVolume(
      shape,
      spare.map((amount) => Math.min(amount, Number.MAX_SAFE_INTEGER)),
    );
    return [byPlaces(shape), ...(open.size > 1 ? [fitted] : [])].map((scale) => new Measure(open, scale));
  });
}

export type Rooms = (view: View, nodes: Node[], evicts: boolean) => Room;

/** They hold for as long as no pod moves. */
export function sharingRooms(): Rooms {
  const roomsOn = memoize((_nodes: Node[]) => new Map<string, Room>());
  return (view, nodes, evicts) => {
    const { size, template } = view.shape;
    // The usual key is one that is made already.
    const id = template.hostPorts || evicts ? `${size} ${template.hostPorts?.join()} ${evicts}` : size;
    const rooms = roomsOn(nodes);
    const room = rooms.get(id) ?? new Room(view, nodes, evicts);
    rooms.set(id, room);
    return room;
  };
}
