// It ends by itself only once neither connection is trying any more.
import { Connection } from "parlor-client";
import WebSocket from "ws";

for (const [name, auth] of [["Ada"], ["Lin", "nonsense"]]) {
  new Connection({
    url: process.argv[2],
    name,
    auth,
    WebSocket,
    onMessage: (message) => message.type === "welcome" && console.log("welcome,", message.player.id),
    onStatus: (status) => console.log(name, "is", status),
  });
}
