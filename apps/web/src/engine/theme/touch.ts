export const isTouchScreen = (): boolean => matchMedia('(pointer: coarse)').matches;

/** The height of a row that is a button, which `global.css` makes at least 44 px for a finger. */
export const buttonRowHeight = (withMouse: number): number => (isTouchScreen() ? 44 : withMouse);
