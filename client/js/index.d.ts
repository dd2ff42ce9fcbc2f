export { Connection, type Settings, type Status } from "./dist/connection.js";
export type {
  Chat,
  Left,
  Lobby,
  LobbyChanges,
  Message,
  Places,
  Player,
  Refusal,
  Reply,
  Request,
  Seat,
  State,
  Tournament,
  Welcome,
} from "./dist/protocol.js";
