import type { VNode } from 'preact';
import icon from '../icon.svg';
import { links } from '../route.ts';
import { Icon } from '../ui/icon.tsx';
import { words } from '../ui/words.ts';

/**
 * A wide screen shows all sections in one line. A phone shows the two groups, and the sections of
 * the current group.
 */
const GROUPS = [
  { name: 'mastermind', sections: ['lobby', 'daily', 'matches', 'helper'] },
  { name: 'rolePlaying', sections: ['dice', 'characters', 'tables'] },
] as const;

type Section = (typeof GROUPS)[number]['sections'][number] | 'you';

const SECTIONS: readonly Section[] = [...GROUPS.flatMap(({ sections }) => sections), 'you'];

/**
 * The navigation section to highlight for a screen. Games and unknown addresses belong to the
 * lobby.
 */
export function sectionOf(screen: string): Section {
  return SECTIONS.find((name) => name === screen) ?? 'lobby';
}

export function Header({ section }: { section: Section }): VNode {
  const open = GROUPS.find(({ sections }) => sections.some((name) => name === section));
  const current = (name: Section): 'page' | undefined => (name === section ? 'page' : undefined);
  return (
    <header>
      <nav class="site-header">
        <a class="brand" href={links.lobby}>
          <img src={icon} alt="" width={30} height={30} />
          <span>Gamemaster</span>
        </a>
        <div class="groups">
          {GROUPS.map((group) => (
            <a key={group.name} href={links[group.sections[0]]} aria-current={group === open}>
              {words.groups[group.name]}
            </a>
          ))}
        </div>
        {GROUPS.map((group) => (
          <div key={group.name} class={group === open ? 'sections open' : 'sections'}>
            {group.sections.map((name) => (
              <a key={name} href={links[name]} aria-current={current(name)}>
                {words.sections[name]}
              </a>
            ))}
          </div>
        ))}
        <a class="you" href={links.you} aria-current={current('you')}>
          <Icon name="person" />
          <span>{words.sections.you}</span>
        </a>
      </nav>
    </header>
  );
}
