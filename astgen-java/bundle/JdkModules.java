package astgen.bundle;

import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.eclipse.core.runtime.Path;
import org.eclipse.jdt.core.IClasspathAttribute;
import org.eclipse.jdt.core.IClasspathEntry;
import org.eclipse.jdt.core.IJavaProject;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.core.JavaModelException;

/**
 * How much of the JDK the project sees. Eclipse goes through all its modules for every search and
 * every parse, so a program that needs only {@code java.base} gets only that.
 */
enum JdkModules {
    BASE,
    ALL;

    private static final String BASE_NAME = "java.base";
    private static final List<String> OTHER_PACKAGES = ModuleFinder.ofSystem().findAll().stream()
            .map(it -> it.descriptor())
            .filter(it -> !it.name().equals(BASE_NAME))
            .flatMap(it -> it.exports().stream())
            .filter(it -> !it.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .toList();

    static JdkModules neededBy(Collection<String> texts) {
        String text = String.join("", texts).replaceAll("\\s+", "");
        return OTHER_PACKAGES.stream().anyMatch(text::contains) ? ALL : BASE;
    }

    /**
     * The JDK's libraries, without their sources. A search for a name that the JDK has too, such as
     * {@code equals}, would parse thousands of those and outlast a request's time.
     */
    List<IClasspathEntry> classpathEntries(IJavaProject project) throws JavaModelException {
        Path jdk = new Path("org.eclipse.jdt.launching.JRE_CONTAINER");
        return Arrays.stream(JavaCore.getClasspathContainer(jdk, project).getClasspathEntries())
                .map(it -> JavaCore.newLibraryEntry(it.getPath(), null, null, null, attributes(), false))
                .toList();
    }

    private IClasspathAttribute[] attributes() {
        IClasspathAttribute module = JavaCore.newClasspathAttribute(IClasspathAttribute.MODULE, "true");
        IClasspathAttribute limit = JavaCore.newClasspathAttribute(IClasspathAttribute.LIMIT_MODULES, BASE_NAME);
        return this == ALL ? new IClasspathAttribute[] {module} : new IClasspathAttribute[] {module, limit};
    }
}
