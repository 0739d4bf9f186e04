export const THEMES = ['System', 'Light', 'Dark'] as const;
export type Theme = (typeof THEMES)[number];

const KEY = 'manifest-designer-theme';
const PREFERS_DARK = '(prefers-color-scheme: dark)';

let chosen: Theme = 'System';

export const chosenTheme = () => chosen;

function apply(): void {
  const isDark = chosen === 'System' ? matchMedia(PREFERS_DARK).matches : chosen === 'Dark';
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
}

export function chooseTheme(theme: Theme): void {
  chosen = theme;
  apply();
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // Where storage is blocked, the choice lasts until the next reload.
  }
}

/** Keeps `data-theme` on the root element, which the tokens and the editor go by. */
export function followTheme(): void {
  try {
    chosen = THEMES.find((theme) => theme === localStorage.getItem(KEY)) ?? chosen;
  } catch {
    // Where storage is blocked, the system decides.
  }
  apply();
  matchMedia(PREFERS_DARK).addEventListener('change', apply);
}
