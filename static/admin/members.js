export const Members = () => null;
