export { Connection, type Settings, type Status } from "./dist/connection.js";
export { type MatchResult, mountRoom, type NewRoom, type RoomError, type RoomSettings } from "./dist/embed.js";
export type {
  Chat,
  Erased,
  Left,
  Linked,
  Lobby,
  LobbyChanges,
  Message,
  Places,
  Player,
  Refusal,
  Renamed,
  Reply,
  Request,
  Seat,
  Site,
  State,
  Tournament,
  Welcome,
} from "./dist/protocol.js";
