declare const SQUAD_VERSION: string;

/** The version in package.json, filled in by the build. */
export const VERSION: string = SQUAD_VERSION;
