import { render } from 'preact';
import { App } from './app.tsx';
import { LANGUAGE } from './language.ts';

document.documentElement.lang = LANGUAGE;
render(<App />, document.getElementById('app')!);
