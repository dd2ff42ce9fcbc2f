// Plays one quick match of any game with random moves: node bot.js [SERVER] [GAME]
import { randomUUID } from "node:crypto";
import WebSocket from "ws";
import { Connection } from "../../static/connection.js";

const [url = "http://localhost:8080", game = "dice"] = process.argv.slice(2);
const connection = new Connection({ url, name: "Robot", WebSocket, onMessage });
let answered = "";

/** @param {import("../../static/protocol.js").Message} message */
function onMessage(message) {
  if (message.type !== "state" || !message.you) return;
  const { phase, commit, you, results } = message;
  if (phase === "finished") {
    console.log(`${results[you.seat]}: match ${message.match}`);
    connection.close();
  } else if (phase === "waiting") {
    answer(commit, { type: "ready", commit, salt: randomUUID() });
  } else if (you.moves.length > 0) {
    const move = you.moves[Math.floor(Math.random() * you.moves.length)];
    answer(`move ${you.n}`, { type: "move", n: you.n, move });
  }
}

/** A state may come twice. @param {string} question @param {import("../../static/protocol.js").Request} request */
function answer(question, request) {
  if (question === answered) return;
  answered = question;
  connection.send(request).catch((error) => error.code === "closed" || console.error(error.message));
}

await connection.send({ type: "queue", game });
console.log(`waiting for a game of ${game}`);
