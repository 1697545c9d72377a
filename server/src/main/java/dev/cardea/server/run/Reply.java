package dev.cardea.server.run;

import io.netty.buffer.ByteBuf;

/** The way back to the client. Any thread may use it. */
public interface Reply {
    /** Sends one message, and releases it. */
    void send(ByteBuf message);

    /** Ends the request with an error, also after some messages have gone. */
    void fail(Refusal refusal);
}
