package dev.cardea.io;

import dev.cardea.attribute.CardeaP;
import dev.cardea.attribute.Geoshape;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.tinkerpop.shaded.kryo.Kryo;
import org.apache.tinkerpop.shaded.kryo.KryoException;
import org.apache.tinkerpop.shaded.kryo.Serializer;
import org.apache.tinkerpop.shaded.kryo.io.Input;
import org.apache.tinkerpop.shaded.kryo.io.Output;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKBReader;
import org.locationtech.spatial4j.context.jts.JtsSpatialContext;
import org.locationtech.spatial4j.context.jts.JtsSpatialContextFactory;
import org.locationtech.spatial4j.io.jts.JtsBinaryCodec;
import org.locationtech.spatial4j.shape.Shape;
import org.locationtech.spatial4j.shape.jts.JtsShapeFactory;

/** Our types in Gryo files, and JanusGraph's in its own. */
final class GryoTypes {
    private GryoTypes() {}

    /** JanusGraph writes a length and Spatial4j's encoding, which rounds radii. We negate the length and write ours. */
    static final class Shapes extends Serializer<Geoshape> {
        Shapes() {
            setImmutable(true);
        }

        @Override
        public void write(Kryo kryo, Output out, Geoshape shape) {
            byte[] stored = shape.toBytes();
            out.writeLong(-stored.length);
            out.writeBytes(stored);
        }

        @Override
        public Geoshape read(Kryo kryo, Input in, Class<Geoshape> type) {
            int length = Math.toIntExact(in.readLong());
            try {
                byte[] bytes = in.readNBytes(Math.abs(length));
                if (length < 0) {
                    return Geoshape.fromBytes(bytes);
                }
                JtsBinaryCodec codec = new Spatial4jCodec();
                DataInput encoded = new DataInputStream(new ByteArrayInputStream(bytes));
                return Geoshape.geoshape(
                        encoded.readByte() == 0 ? codec.readJtsGeom(encoded) : codec.readShape(encoded));
            } catch (IOException e) {
                throw new KryoException(e);
            }
        }
    }

    /** Spatial4j's own reader of JTS geometries was compiled against an older JTS, and fails with ours. */
    private static final class Spatial4jCodec extends JtsBinaryCodec {
        Spatial4jCodec() {
            super((JtsSpatialContext) Geoshape.getShapeFactory().getSpatialContext(), new JtsSpatialContextFactory());
        }

        @Override
        public Shape readJtsGeom(DataInput in) throws IOException {
            // Spatial4j leaves out the first byte, which is always zero, for big-endian.
            AtomicBoolean started = new AtomicBoolean();
            try {
                return ((JtsShapeFactory) Geoshape.getShapeFactory())
                        .makeShapeFromGeometry(new WKBReader().read(bytes -> {
                            if (started.getAndSet(true)) {
                                in.readFully(bytes);
                            }
                            return bytes.length;
                        }));
            } catch (ParseException e) {
                throw new IOException(e);
            }
        }
    }

    /** The layout is TinkerPop's, whose own reader returns the buffer with nothing left to read. */
    static final class ByteBuffers extends Serializer<ByteBuffer> {
        @Override
        public void write(Kryo kryo, Output out, ByteBuffer buffer) {
            byte[] bytes = new byte[buffer.remaining()];
            buffer.duplicate().get(bytes);
            out.writeInt(bytes.length);
            out.writeBytes(bytes);
        }

        @Override
        public ByteBuffer read(Kryo kryo, Input in, Class<ByteBuffer> type) {
            return ByteBuffer.wrap(in.readBytes(in.readInt()));
        }
    }

    static final class Predicates extends Serializer<CardeaP<?>> {
        @Override
        public void write(Kryo kryo, Output out, CardeaP<?> predicate) {
            out.writeString(predicate.getPredicateName());
            kryo.writeClassAndObject(out, predicate.getValue());
        }

        @Override
        public CardeaP<?> read(Kryo kryo, Input in, Class<CardeaP<?>> type) {
            return CardeaP.named(in.readString(), kryo.readClassAndObject(in));
        }
    }

    /** JanusGraph leaves these to Kryo, which writes the fields in the order of their names. */
    static final class RelationIds extends Serializer<Object> {
        @Override
        public void write(Kryo kryo, Output out, Object id) {
            throw new KryoException("JanusGraph's ids are read, never written");
        }

        @Override
        public Object read(Kryo kryo, Input in, Class<Object> type) {
            Object inVertex = kryo.readClassAndObject(in);
            Object outVertex = kryo.readClassAndObject(in);
            return RelationId.text(in.readLong(false), outVertex, in.readLong(false), inVertex);
        }
    }
}
