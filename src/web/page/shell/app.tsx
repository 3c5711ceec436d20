import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { currentRoute } from '../route.ts';
import { Announcer, announce } from '../ui/announcer.tsx';
import { words } from '../ui/words.ts';
import { ConnectionBanner } from './connection-banner.tsx';
import { Header, sectionOf } from './header.tsx';
import { MutationNotices } from './mutation-notices.tsx';
import { screenNamed } from './screens.tsx';

export function App(): VNode {
  const [{ route, visit }, setPlace] = useState({ route: currentRoute(), visit: 0 });
  const main = useRef<HTMLElement>(null);
  const section = sectionOf(route.screen);
  const Screen = screenNamed(route.screen);

  useLayoutEffect(() => {
    addEventListener('hashchange', () => {
      // Clear the screen reader announcement, which may hold a secret, so that the next screen does
      // not have it.
      announce('');
      setPlace((last) => ({ route: currentRoute(), visit: last.visit + 1 }));
    });
  }, []);

  // Sets the title, the scroll position and the focus, as a full page load would.
  useLayoutEffect(() => {
    document.title = `${words.sections[section]} · Gamemaster`;
    if (visit === 0) return;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [visit, section]);

  return (
    <>
      <Header section={section} />
      <ConnectionBanner />
      <main key={visit} ref={main} tabIndex={-1}>
        <MutationNotices />
        <Screen parameters={route.parameters} />
      </main>
      <footer>
        {words.footer} <a href="graphql">{words.playground}</a>
      </footer>
      <Announcer />
    </>
  );
}
