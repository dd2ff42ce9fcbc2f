import { t } from "./texts.js";

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = ({ seconds }) => [
  t("Everyone gets the same question, and has {seconds} seconds to choose an answer.", { seconds }),
  [
    t("Press an answer, or type its letter. You cannot change it afterwards."),
    t("A right answer is one point. Being fast gives no more."),
    t("The right answer is shown once everyone has answered, or the time is up."),
  ],
  t("Whoever has the most points after the last question wins."),
];
