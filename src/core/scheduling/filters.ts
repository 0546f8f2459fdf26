// The filters that look at other pods. As in the scheduler, the pods are counted once, before any machine is tried.
import { FEW_DOMAINS, outside, type Node } from './nodes';
import { fitsIn } from './resources';
import { tolerates } from './selectors';
import { isPlain, sharePort, type Shape, type SpreadRule, type Term } from './shapes';
import { tally, type State } from './state';

/** A term's pods in each domain that has any. */
export class Census<Rule extends Term = Term> {
  readonly counts = new Map<string, number>();

  constructor(
    readonly rule: Rule,
    readonly isCounted: (node: Node) => boolean = () => true,
  ) {
    for (const shape of rule.shapes) for (const [node, count] of shape.on) this.#add(node, count);
  }

  #add(node: Node, change: number): void {
    const domain = node.labels.get(this.rule.topologyKey);
    if (domain !== undefined && this.isCounted(node)) tally(this.counts, domain, change);
  }

  note(shape: Shape, node: Node, change: number): void {
    if (this.rule.shapes.has(shape)) this.#add(node, change);
  }

  at(node: Node): number {
    const domain = node.labels.get(this.rule.topologyKey);
    return domain === undefined ? 0 : (this.counts.get(domain) ?? 0);
  }
}

export class SpreadCensus extends Census<SpreadRule> {
  /** Domains that no longer count, since all their machines are out and it honours taints. */
  readonly gone: ReadonlySet<string>;
  readonly domains: ReadonlyMap<string, Node[]>;
  readonly self: number;
  #least?: number;

  constructor(state: State, shape: Shape, rule: SpreadRule) {
    const { counted, honorsTaints, topologyKey } = rule;
    super(rule, (node) => counted.has.has(node) && !(honorsTaints && isShut(shape, node)));
    this.domains = counted.domains(topologyKey);
    this.self = rule.shapes.has(shape) ? 1 : 0;
    const dead = honorsTaints ? state.deadDomains(counted, topologyKey) : new Set<string>();
    const isGone = (domain: string) => !this.domains.get(domain)?.some(this.isCounted);
    this.gone = shape.toleratesOut ? new Set([...dead].filter(isGone)) : dead;
  }

  override note(shape: Shape, node: Node, change: number): void {
    super.note(shape, node, change);
    this.#least = undefined;
  }

  get hasTooFewDomains(): boolean {
    return this.domains.size - this.gone.size < this.rule.minDomains;
  }

  /** The scheduler's global minimum. */
  get least(): number {
    if (this.hasTooFewDomains || this.counts.size < this.domains.size - this.gone.size) return 0;
    return (this.#least ??= [...this.counts.values()].reduce((a, b) => Math.min(a, b)));
  }

  /** How many more counted pods close a domain that has `count`, while the emptiest has `least`. */
  headroom(count: number, least = this.least): number {
    return Math.max(0, least + this.rule.maxSkew + 1 - this.self - count);
  }
}

/** A machine that is out keeps off every pod but those that tolerate it. */
export const isShut = (shape: Shape, { out }: Node) =>
  out !== undefined && !(shape.toleratesOut && tolerates(shape.tolerations, out));

/** The scheduler does not know that a machine is dead, and may send it a pod that tolerates its taints. */
export const mayLandOnTheDead = ({ out }: State, shape: Shape) =>
  shape.toleratesOut && out.some((node) => shape.reach.has.has(node) && !isShut(shape, node));

/** The cluster as one shape's next pod finds it. It stays true for as long as pods are moved through it. */
export class View {
  readonly affinity: Census[];
  readonly antiAffinity: Census[];
  readonly spread: SpreadCensus[];
  readonly #isPlain: boolean;
  readonly #censuses: Census[];
  #ofManyDomains?: Census[];

  constructor(
    readonly state: State,
    readonly shape: Shape,
    spread = shape.spread,
  ) {
    this.affinity = shape.affinity.map((term) => new Census(term));
    this.antiAffinity = shape.antiAffinity.map((term) => new Census(term));
    this.spread = spread.map((rule) => new SpreadCensus(state, shape, rule));
    this.#isPlain = isPlain(shape);
    this.#censuses = [...this.affinity, ...this.antiAffinity, ...this.spread];
  }

  move(shape: Shape, node: Node, change: number): void {
    this.state.move(shape, node, change);
    for (const census of this.#censuses) census.note(shape, node, change);
  }

  /** The first of pods that are drawn to each other may go anywhere. */
  get isFirstOfItsKind(): boolean {
    return this.affinity.every(({ rule, counts }) => counts.size === 0 && rule.shapes.has(this.shape));
  }

  unmetAffinity(node: Node): Census | undefined {
    const unmet = this.affinity.find((census) => census.at(node) === 0);
    return unmet && this.isFirstOfItsKind ? undefined : unmet;
  }

  brokenAntiAffinity(node: Node): Census | undefined {
    return this.antiAffinity.find((census) => census.at(node) > 0);
  }

  brokenSpread(node: Node): SpreadCensus | undefined {
    return this.spread.find((census) => census.headroom(census.at(node)) === 0);
  }

  /** For one of its own censuses. */
  closes(census: Census, node: Node): boolean {
    if (census instanceof SpreadCensus) return census.headroom(census.at(node)) === 0;
    return this.affinity.includes(census) ? census.at(node) === 0 && !this.isFirstOfItsKind : census.at(node) > 0;
  }

  hasFewDomains({ rule }: Census): boolean {
    return this.shape.reach.domains(rule.topologyKey).size <= FEW_DOMAINS;
  }

  /** Some machines within its reach, less whole domains that are closed or dead. Rules with many domains are not asked. */
  inOpenDomains(nodes: Node[], censuses = this.#censuses): Node[] {
    const { reach, toleratesOut } = this.shape;
    return censuses.reduce((rest, census) => {
      if (!this.hasFewDomains(census)) return rest;
      const { topologyKey } = census.rule;
      const dead = toleratesOut ? undefined : this.state.deadDomains(reach, topologyKey);
      const closed = [];
      for (const [domain, [node]] of reach.domains(topologyKey))
        if (dead?.has(domain) || (node && this.closes(census, node))) closed.push(domain);
      return outside(rest, topologyKey, closed);
    }, nodes);
  }

  portHolder(node: Node): Shape | undefined {
    if (this.shape.ports.length === 0) return undefined;
    return [...this.state.residents(node).keys()].find((other) => sharePort(this.shape, other));
  }

  /** For a machine that `inOpenDomains` has let through, so that only the rules which it did not ask are left. */
  fitsInOpenDomain(node: Node): boolean {
    if (isShut(this.shape, node) || !fitsIn(node.free, this.shape.request)) return false;
    this.#ofManyDomains ??= this.#censuses.filter((census) => !this.hasFewDomains(census));
    for (const census of this.#ofManyDomains) if (this.closes(census, node)) return false;
    return !this.portHolder(node);
  }

  /** For a machine within the shape's reach. */
  fits(node: Node): boolean {
    return (
      !isShut(this.shape, node) &&
      fitsIn(node.free, this.shape.request) &&
      (this.#isPlain ||
        !(
          this.brokenSpread(node) ||
          this.brokenAntiAffinity(node) ||
          this.unmetAffinity(node) ||
          this.portHolder(node)
        ))
    );
  }
}
