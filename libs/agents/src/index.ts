export * from './locate.js';
export * from './profile.js';
