/** The server sent something that the protocol does not allow. It ends the connection. */
export class WireFault extends Error {}
