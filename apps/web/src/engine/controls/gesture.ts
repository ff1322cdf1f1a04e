const CONTROL = 'button, a, [role=menuitem], [role=option]';

const controlOf = ({ target }: Event) => (target instanceof Element ? target.closest(CONTROL) : null);

/**
 * Makes every control act once for each gesture. By the second click of a double click, or the repeat of a held
 * key, that place may show something that the user has not yet seen. `data-double-click` opts out.
 */
export function actOncePerGesture(): void {
  const ignore = (event: Event) => {
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener(
    'click',
    (event) =>
      event.detail > 1 && controlOf(event)?.hasAttribute('data-double-click') === false && ignore(event),
    true,
  );
  window.addEventListener(
    'keydown',
    (event) => event.repeat && event.key === 'Enter' && controlOf(event) && ignore(event),
    true,
  );
}
