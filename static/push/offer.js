import "../main.js";

export const Offer = () => null;
