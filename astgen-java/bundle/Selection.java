package astgen.bundle;

import org.eclipse.jdt.core.ICompilationUnit;
import org.eclipse.jdt.core.IJavaElement;
import org.eclipse.jdt.core.JavaModelException;
import org.eclipse.jdt.core.dom.AST;
import org.eclipse.jdt.core.dom.CompilationUnit;
import org.eclipse.jdt.internal.corext.refactoring.util.RefactoringASTParser;

/** A cursor or a stretch of a file. */
record Selection(ICompilationUnit unit, int start, int end) {
    int length() {
        return end - start;
    }

    /** Widens a cursor to its name, since a cursor also touches the token before it. */
    Selection name() throws JavaModelException {
        if (start < end) {
            return this;
        }
        String text = unit.getSource();
        int from = start;
        int to = end;
        while (from > 0 && Character.isJavaIdentifierPart(text.codePointBefore(from))) {
            from = text.offsetByCodePoints(from, -1);
        }
        while (to < text.length() && Character.isJavaIdentifierPart(text.codePointAt(to))) {
            to = text.offsetByCodePoints(to, 1);
        }
        return new Selection(unit, from, to);
    }

    /** What the name here declares or refers to, which has to be of this kind. */
    <T extends IJavaElement> T element(Class<T> kind) throws JavaModelException, Stop {
        Selection name = name();
        IJavaElement[] found = unit.codeSelect(name.start, name.length());
        Stop.unlessOffered(found.length == 1 && kind.isInstance(found[0]));
        return kind.cast(found[0]);
    }

    CompilationUnit parse() {
        return new RefactoringASTParser(AST.getJLSLatest()).parse(unit, null, true, true, true, null);
    }
}
