// The ways in which a question can end without an answer, apart from the engine's refusal of it.

/** Its asker has cancelled the question or asked another, and needs no word of it. */
export class Superseded extends Error {}

/** The question was ended over its asker's head. The message says why. */
export class Stopped extends Error {}

/** The engine is away. The user has been told so, and "server-back" is dispatched on its return. */
export class Unreachable extends Error {}

/** The engine met a bug of ours. The user is told even where a refusal would be passed over. */
export class Bug extends Error {}
