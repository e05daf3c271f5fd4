// Keeps a section's settings in the page's address, so that it can be reloaded and shared.

/** The address's value for a setting, if it is one of those allowed. */
export function settingOf(key: string, allowed?: readonly string[]): string | undefined {
  const value = new URLSearchParams(location.search).get(key) ?? undefined;
  return value === undefined || (allowed && !allowed.includes(value)) ? undefined : value;
}

/** An empty value is left out. The link then opens at `section`. */
export function keepInAddress(section: string, settings: Record<string, string>): void {
  const address = new URL(location.href);
  for (const [key, value] of Object.entries(settings)) {
    if (value === '') address.searchParams.delete(key);
    else address.searchParams.set(key, value);
  }
  address.hash = section;
  history.replaceState(null, '', address);
}
