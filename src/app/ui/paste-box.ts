/** The props of a textarea that takes a program's output, as it is. */
export const pasteBox = (text: string) =>
  ({
    // Only the placeholder wraps.
    wrap: text ? 'off' : 'soft',
    spellCheck: false,
    autoCapitalize: 'off',
    // Or the browser would keep the text on disk, to restore the tab.
    autoComplete: 'off',
  }) as const;
