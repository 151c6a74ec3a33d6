/** DevTools toggles its drawer on an Escape that reaches the document, even one that closes something here. */
export function keepUsedEscape(): void {
  document.documentElement.addEventListener('keydown', (event) => {
    const isUsed = document.querySelector(
      ':popover-open, :modal, [type=search]:focus:not(:placeholder-shown)',
    );
    if (event.key === 'Escape' && isUsed) event.stopPropagation();
  });
}
