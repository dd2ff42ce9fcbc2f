/** What the page says of each format. */
export const formats = {
  knockout: {
    label: "Knockout",
    chart: "bracket",
    meaning: "A loss puts you out. 8 players take 3 rounds, and 32 take 5.",
  },
  swiss: {
    label: "Swiss",
    chart: "table",
    meaning:
      "Everyone plays every round, against someone with a like score. As many rounds as a knockout, or your choice.",
  },
  round_robin: {
    label: "Round robin",
    chart: "table",
    meaning: "Everyone meets once, so 8 players take 7 rounds. For up to 20.",
  },
};
