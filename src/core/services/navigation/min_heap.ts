/** Whole numbers by least cost, in arrays that it keeps. */
export class MinHeap {
  size = 0;
  private readonly items: number[] = [];
  private readonly costs: number[] = [];

  push(item: number, cost: number): void {
    const { items, costs } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && costs[parent] > cost; parent = (at - 1) >> 1) {
      items[at] = items[parent];
      costs[at] = costs[parent];
      at = parent;
    }
    items[at] = item;
    costs[at] = cost;
  }

  pop(): number {
    const { items, costs } = this;
    const least = items[0];
    const size = --this.size;
    const cost = costs[size];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && costs[child + 1] < costs[child]) child++;
      if (costs[child] >= cost) break;
      items[at] = items[child];
      costs[at] = costs[child];
      at = child;
    }
    items[at] = items[size];
    costs[at] = cost;
    return least;
  }
}
