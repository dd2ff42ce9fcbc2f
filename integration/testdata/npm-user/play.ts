// Plays dice against the computer, as a program outside the repository would.
import { Connection, type Message, type State } from "parlor-client";
import WebSocket from "ws";

type View = { rolls: number[][] };

class Telling extends WebSocket {
  constructor(url: string) {
    super(url);
    console.log("asked for", url);
  }
}

const connection = new Connection<View, "roll">({
  url: `${process.argv[2]}/?from=npm`,
  name: "Ada",
  WebSocket: Telling,
  onMessage(message: Message<View, "roll">) {
    if (message.type === "state" && rolling) play(message);
  },
});
let rolling = false;
let answered = 0;

function play({ phase, you, view }: State<View, "roll">) {
  if (phase === "finished") {
    console.log(view?.rolls.flat().length, "rolls");
    connection.close();
  } else if (you?.moves.length && you.n > answered) {
    answered = you.n;
    connection.send({ type: "move", n: you.n, move: you.moves[0] }).catch(() => {});
  }
}

const code: string = (await connection.send({ type: "link" })).code;
console.log("a link of", code.length);
console.log((await connection.send({ type: "ping" })).type);
await connection.send({ type: "create", game: "dice", bots: 1 });
await connection.send({ type: "ready", salt: "x".repeat(9000) }).catch(({ code }) => console.log("too big:", code));
await connection.send({ type: "ready" });
// @ts-expect-error
await connection.send({ type: "move", n: 0, move: "fly" }).catch(({ code }) => console.log("refused:", code));
rolling = true;
await connection.send({ type: "move", n: 0, move: "roll" });

export async function mistakes(state: State<View, "roll">) {
  // @ts-expect-error
  connection.send({ type: "mvoe" });
  // @ts-expect-error
  connection.send({ type: "move", move: "roll" });
  // @ts-expect-error
  connection.send({ type: "join", room: "K7QW2M", saet: 1 });
  // @ts-expect-error
  connection.send({ type: "watch", room: "K7QW2M", seat: 1 });
  // @ts-expect-error
  const none: string = (await connection.send({ type: "leave" })).code;
  // @ts-expect-error
  return none + state.view?.cards;
}
