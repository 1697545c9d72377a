package dev.cardea.bench.worker;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** The JIT compiler of the server that a job's requests go to. Until it is idle, timing measures little else. */
public final class ServerCompiler {
    /** The system property with the server's process id. */
    public static final String PROCESS = "benchmark.server-process";

    private ServerCompiler() {}

    @SuppressWarnings("BanJNDI") // The address comes from the server that the runner itself started.
    static Optional<CompilationMXBean> find() throws IOException {
        String process = System.getProperty(PROCESS);
        if (process == null) {
            return Optional.empty();
        }
        try {
            VirtualMachine server = VirtualMachine.attach(process);
            var address = new JMXServiceURL(server.startLocalManagementAgent());
            server.detach();
            return Optional.of(ManagementFactory.getPlatformMXBean(
                    JMXConnectorFactory.connect(address).getMBeanServerConnection(), CompilationMXBean.class));
        } catch (AttachNotSupportedException e) {
            throw new IOException("Cannot watch the server's compiler", e);
        }
    }
}
