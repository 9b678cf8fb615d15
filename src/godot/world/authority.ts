import { MultiplayerPeer, OfflineMultiplayerPeer, type MultiplayerAPI, type Node } from "godot";

const SERVER = 1;

interface LocalPeer {
  id: number;
  /** Whether it is in a game with others. */
  isOnline: boolean;
  readAt: number;
}

/** A branch of the tree can have a MultiplayerAPI of its own. */
const localPeers = new WeakMap<MultiplayerAPI, LocalPeer>();
let step = 0;

/**
 * Whether a node in the tree belongs to another peer. Godot does not say when that changes, and its
 * own `is_multiplayer_authority()` logs an error while there is no connection.
 */
export class Authority {
  private readonly api: MultiplayerAPI;
  private readonly local: LocalPeer;

  /** Call once a step, to have this peer's id read again. */
  static expire(): void {
    step++;
  }

  constructor(private readonly node: Node) {
    this.api = node.multiplayer;
    this.local = localPeers.get(this.api) ?? { id: SERVER, isOnline: false, readAt: -1 };
    localPeers.set(this.api, this.local);
  }

  get isRemote(): boolean {
    return this.isAnother(this.node.get_multiplayer_authority());
  }

  /** As of the latest `isRemote` or `isAnother`. */
  get isOnline(): boolean {
    return this.local.isOnline;
  }

  /** For a caller that has read the node's authority already. */
  isAnother(peer: number): boolean {
    if (this.local.readAt !== step) this.readLocalPeer();
    return peer !== this.local.id;
  }

  private readLocalPeer(): void {
    const peer = this.api.multiplayer_peer;
    this.local.readAt = step;
    this.local.isOnline = !!peer && !(peer instanceof OfflineMultiplayerPeer);
    if (!peer) this.local.id = SERVER;
    // A client that has lost its server stays a client, until the game takes the peer away.
    else if (
      peer.get_connection_status() !== MultiplayerPeer.ConnectionStatus.CONNECTION_DISCONNECTED
    )
      this.local.id = peer.get_unique_id();
  }
}
