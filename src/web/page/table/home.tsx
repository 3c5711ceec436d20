import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Dialect } from '../api/dice-operations.ts';
import { usePages } from '../api/hooks.ts';
import type { Player } from '../api/player-operations.ts';
import { request } from '../api/request.ts';
import { MethodError, MethodPicker, USUAL_METHOD } from '../dice/characters/method.tsx';
import { DialectPicker } from '../dice/dialect-picker.tsx';
import { words as diceWords } from '../dice/words.ts';
import { useMutation } from '../mutations/hooks.ts';
import { JoinCard } from '../rooms/join.tsx';
import { chosenName, NameField, Person } from '../rooms/name.tsx';
import { RoomList } from '../rooms/room-list.tsx';
import { links, navigate } from '../route.ts';
import { Heading } from '../ui/heading.tsx';
import { MutationButton } from '../ui/mutation-button.tsx';
import { Stepper } from '../ui/stepper.tsx';
import { ListTables } from './operations.ts';
import { words } from './words.ts';

const MAX_SETS = 10;

export function TablesHome({ player }: { player: Player }): VNode {
  const pages = usePages(
    player.id,
    async (after, signal) => (await request(ListTables, { after }, { signal })).viewer?.tables,
  );
  return (
    <>
      <Heading title={words.headline} large>
        {words.pitch}
      </Heading>
      <div class="columns">
        <div class="stack">
          <RoomList words={words.list} pages={pages}>
            {({ id, title, members }) => {
              const seated = members.filter(({ status }) => status === 'SEATED');
              const self = seated.find((member) => member.player?.id === player.id);
              return (
                <a href={links.table(id)}>
                  <Person name={title} />
                  <span class="quiet">
                    {words.memberCount(seated.length)}
                    {self?.isGameMaster && ` · ${words.youRunIt}`}
                  </span>
                </a>
              );
            }}
          </RoomList>
          <JoinCard title={words.join} advice={words.joinAdvice} linkTo={links.joinTable} />
        </div>
        <NewTable player={player} />
      </div>
    </>
  );
}

function NewTable({ player }: { player: Player }): VNode {
  const [title, setTitle] = useState('');
  const [method, setMethod] = useState(USUAL_METHOD);
  const [sets, setSets] = useState(1);
  const [dialect, setDialect] = useState<Dialect | null>(null);
  const opening = useMutation('openTable', null, navigate);

  function submit(event: Event): void {
    event.preventDefault();
    const name = chosenName();
    opening.run({ title: title.trim() || words.usualTitle, name, method, sets, dialect });
  }

  return (
    <form class="card stack" onSubmit={submit}>
      <h2>{words.newTable}</h2>
      <label class="field">
        {words.title}
        <input
          value={title}
          placeholder={words.usualTitle}
          autocomplete="off"
          onInput={({ currentTarget }) => setTitle(currentTarget.value)}
        />
      </label>
      <NameField player={player} />
      <details>
        <summary>{diceWords.houseRules}</summary>
        <div class="stack">
          <MethodPicker method={method} onChange={setMethod} />
          <Stepper label={words.sets} value={sets} min={1} max={MAX_SETS} onChange={setSets} />
          <DialectPicker dialect={dialect} onChange={setDialect} />
        </div>
      </details>
      <p class="quiet">{words.openAdvice}</p>
      {opening.refusal && (
        <MethodError method={opening.refusal.input.method} failure={opening.refusal} />
      )}
      <MutationButton mutation={opening} label={words.open} />
    </form>
  );
}
