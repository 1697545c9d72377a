package dev.cardea.engine;

import com.google.common.base.Strings;
import dev.cardea.StorageException;
import dev.cardea.catalog.Catalog;
import dev.cardea.catalog.Names;
import dev.cardea.codec.Values;
import dev.cardea.commit.ImportMark;
import dev.cardea.layout.CatalogFormat;
import dev.cardea.layout.Head;
import dev.cardea.layout.Identity;
import dev.cardea.layout.Keys;
import dev.cardea.layout.Stored;
import dev.cardea.store.Page;
import dev.cardea.store.Row;
import dev.cardea.store.Store;
import dev.cardea.store.Write;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a store says of its graph when it is opened. */
public record Origin(Identity identity, Head head, Catalog catalog) {
    private static final int PAGE = 1000;

    /**
     * Reads a graph, or starts one in an empty store.
     *
     * @param home where the store lies, or null if that does not matter. A store that lay elsewhere may be a copy, and
     *     becomes a new incarnation.
     */
    public static Origin of(Store store, @Nullable String home) {
        List<byte @Nullable []> rows = store.get(List.of(Keys.IDENTITY, Keys.HEAD, Keys.CATALOG));
        byte[] identityRow = rows.get(0);
        if (identityRow == null
                && store.scan(new byte[] {0}, Stored.TAIL, false, 1).rows().isEmpty()) {
            return create(store, Strings.nullToEmpty(home));
        }
        // The format comes first: another one may keep the other rows elsewhere.
        Identity identity = Identity.decode(require(identityRow));
        Head head = Head.decode(require(rows.get(1)));
        ImportMark.settle(store, store::write);
        Catalog catalog = new Catalog(readNames(store), CatalogFormat.decode(require(rows.get(2))));
        if (home != null && !identity.home().equals(home)) {
            identity = identity.reincarnated(home);
            store.write(List.of(new Write(Keys.IDENTITY, identity.encode())));
            store.sync();
        }
        return new Origin(identity, head, catalog);
    }

    private static Origin create(Store store, String home) {
        Origin origin = new Origin(
                Identity.ofNewGraph(home), Head.ofNewGraph(), new Catalog(Names.empty(), Catalog.Declarations.NONE));
        store.write(List.of(
                new Write(Keys.IDENTITY, origin.identity.encode()),
                new Write(Keys.HEAD, origin.head.encode()),
                new Write(Keys.CATALOG, CatalogFormat.encode(Catalog.Declarations.NONE))));
        store.sync();
        return origin;
    }

    private static Names readNames(Store store) {
        Names names = Names.empty();
        for (int space = 0; space < names.all().size(); space++) {
            byte[] from = Keys.name(space, 0);
            Page page;
            do {
                page = store.scan(from, Keys.name(space + 1, 0), false, PAGE);
                for (Row row : page.rows()) {
                    names.all().get(space).load(Keys.numberOfName(row.key()), (String) Values.read(row.value(), 0));
                    from = Keys.successor(row.key());
                }
            } while (page.more());
        }
        return names;
    }

    private static byte[] require(byte @Nullable [] row) {
        if (row == null) {
            throw new StorageException("The store is damaged: it has data, but not the rows that describe the graph");
        }
        return row;
    }
}
