package dev.cardea.server.access;

import static com.google.common.base.Preconditions.checkArgument;

import dev.cardea.ConfigurationException;
import dev.cardea.config.Settings;
import dev.cardea.server.options.ServerOptions;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.util.Collections;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/** The server's key and certificate. */
public final class Tls {
    private Tls() {}

    /** Null if the settings name no key store. */
    public static @Nullable SslContext of(Settings settings) {
        Path file = settings.find(ServerOptions.KEYSTORE).orElse(null);
        if (file == null) {
            return null;
        }
        char[] password = settings.get(ServerOptions.KEYSTORE_PASSWORD).toCharArray();
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), password);
            checkArgument(hasKey(store), "it holds no private key");
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            return SslContextBuilder.forServer(keys).build();
        } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
            throw new ConfigurationException("Cannot use the key store " + file + ": " + e.getMessage(), e);
        }
    }

    private static boolean hasKey(KeyStore store) throws KeyStoreException {
        for (String alias : Collections.list(store.aliases())) {
            if (store.isKeyEntry(alias)) {
                return true;
            }
        }
        return false;
    }
}
