import { t } from "../texts.js";

/** What the page says of each view of a whole tournament. */
export const charts = {
  players: {
    show: t("Show the players"),
    hide: t("Hide the players"),
    failed: t("The players did not load. Trying again…"),
  },
  bracket: {
    show: t("Show the bracket"),
    hide: t("Hide the bracket"),
    failed: t("The bracket did not load. Trying again…"),
  },
  table: {
    show: t("Show the table"),
    hide: t("Hide the table"),
    failed: t("The table did not load. Trying again…"),
  },
};

/** What the page says of each format. */
export const formats = {
  arena: {
    label: t("Arena"),
    chart: charts.table,
    meaning: t("Everyone plays again as soon as they are free, until the time is up. Latecomers can join."),
  },
  knockout: {
    label: t("Knockout"),
    chart: charts.bracket,
    meaning: t("A loss puts you out. 8 players take 3 rounds, and 32 take 5."),
  },
  swiss: {
    label: t("Swiss"),
    chart: charts.table,
    meaning: t(
      "Everyone plays every round, against someone with a like score. As many rounds as a knockout, or your choice.",
    ),
  },
  round_robin: {
    label: t("Round robin"),
    chart: charts.table,
    meaning: t("Everyone meets once, so 8 players take 7 rounds. For up to 20."),
  },
};
