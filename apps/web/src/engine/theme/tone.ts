/** Set as `data-tone`, it gives an element the colour `var(--tone)`. */
export type Tone = 'quiet' | 'accent' | 'warning' | 'danger' | 'success';
