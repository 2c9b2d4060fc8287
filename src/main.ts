import { mount } from 'svelte';
import './ui/kit/theme.css';
import { createApp } from './app/app';
import { messageOf } from './core/failure';
import App from './ui/App.svelte';
import StartFailure from './ui/shell/StartFailure.svelte';

const target = document.body;

createApp().then(
  (app) => mount(App, { target, props: { app } }),
  (error: unknown) => mount(StartFailure, { target, props: { message: messageOf(error) } }),
);
