package dev.cardea.server.run;

import io.netty.channel.Channel;

/**
 * Who sent a request.
 *
 * @param name the user's name, for the log
 */
public record Caller(Channel channel, String name, boolean mayWrite) {
    public Caller readOnly() {
        return new Caller(channel, name, false);
    }
}
