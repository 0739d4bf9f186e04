import * as Ariakit from '@ariakit/react';
import { useState, type ComponentProps } from 'react';
import menu from '../menus/Menu.module.css';

export type Suggestion = string | { value: string; description?: string };

/** A function is called when the list opens, so it may read the whole workspace. */
export type Suggestions = readonly Suggestion[] | (() => readonly Suggestion[]);

const MOST_SHOWN = 40;

interface SuggestingProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  value: string;
  suggestions: Suggestions;
  onChange: (text: string) => void;
  onPick: (value: string) => void;
}

/** An input that takes any text, with a list of likely values. */
export function Suggesting({ value, suggestions, onChange, onPick, ...input }: SuggestingProps) {
  const [offered, setOffered] = useState<readonly Suggestion[]>();
  const [query, setQuery] = useState('');
  const described = offered?.map((item) => (typeof item === 'string' ? { value: item } : item));
  const matches = [...new Map(described?.map((item) => [item.value, item])).values()]
    .filter((item) => item.value !== value && item.value.toLowerCase().includes(query))
    .slice(0, MOST_SHOWN);

  function setOpen(open: boolean) {
    if (open && !input.readOnly) {
      setOffered(typeof suggestions === 'function' ? suggestions() : suggestions);
    } else {
      setOffered(undefined);
      setQuery('');
    }
  }

  return (
    <Ariakit.ComboboxProvider value={value} open={offered !== undefined} setOpen={setOpen}>
      <Ariakit.Combobox
        {...input}
        autoComplete="list"
        aria-expanded={matches.length > 0}
        setValueOnChange={false}
        onChange={({ target }) => {
          setQuery(target.value.toLowerCase());
          onChange(target.value);
        }}
      />
      {matches.length > 0 && (
        <Ariakit.ComboboxPopover portal fitViewport gutter={4} className={menu.menu}>
          {matches.map((item) => (
            <Ariakit.ComboboxItem
              key={item.value}
              value={item.value}
              className={menu.item}
              focusOnHover
              setValueOnClick={false}
              onClick={() => onPick(item.value)}
            >
              <span>
                {item.value}
                {item.description && <small>{item.description}</small>}
              </span>
            </Ariakit.ComboboxItem>
          ))}
        </Ariakit.ComboboxPopover>
      )}
    </Ariakit.ComboboxProvider>
  );
}
