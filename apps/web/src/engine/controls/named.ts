/** The accessible name and the tooltip of a control that shows only an icon. */
export const named = (name: string) => ({ 'aria-label': name, title: name });
