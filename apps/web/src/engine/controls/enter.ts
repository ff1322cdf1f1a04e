import type { KeyboardEvent } from 'react';
import { isTouchScreen } from '../theme/touch';

/** Safari ends the composition before the Enter that confirms it, and marks that key only by its code. */
export const isComposing = ({ nativeEvent }: KeyboardEvent): boolean =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229;

export const isEnter = (event: KeyboardEvent): boolean => event.key === 'Enter' && !isComposing(event);

/** In a text area, Shift-Enter makes a new line. So does Enter on a phone, whose keyboard has no other way. */
export const isSendKey = (event: KeyboardEvent): boolean =>
  isEnter(event) && !event.shiftKey && !isTouchScreen();

export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (!isSendKey(event)) return;
  event.preventDefault();
  if (event.currentTarget.value.trim()) event.currentTarget.form?.requestSubmit();
}
