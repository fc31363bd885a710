import { link } from './link';
import { Body, send, Sender } from './http';

export const post: Sender = (body: Body) => send(link, body);
