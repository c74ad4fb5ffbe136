/* The state of the analysis of points-to.h, for the files of this folder.  */

#ifndef ACC_GCC_POINTS_TO_SOLVER_H
#define ACC_GCC_POINTS_TO_SOLVER_H

#include "gcc/points-to/points-to.h"

/* Beyond these, calls of one function share their variables, and pointers of one type their target.
   A scalar has more targets than the last only if casts move it on in a loop.  */
enum { MOST_FRAMES = 2000, MOST_TARGETS = 2000, MOST_SPOTS = 4000 };

constexpr HOST_WIDE_INT POINTER_BYTES = sizeof(void *), ANY_SIZE = INT_MAX;

/* One call of a function.  */
struct call_frame {
    tree function;
    call_frame *caller;
    bool is_certain; /* it happens if the loops around it have iterations */
    unsigned round = 0;
    std::map<const void *, data_object *> objects = {}; /* by variable, or by call of malloc */
    std::map<const gimple *, call_frame *> callees = {};
};

/* Where a reference is.  */
struct memory_range {
    scalar_facts address;
    HOST_WIDE_INT size = 0; /* with the arrays around it */
    bool is_flexible = false;
};

class points_to_solver
{
  public:
    /* With IS_METHOD, the one argument is the function's first parameter.  */
    points_to_solver(tree function, const std::vector<argument_type> *arguments,
                     bool is_method = false);
    points_to result;

  private:
    const std::vector<argument_type> *argument_types;
    bool is_region;
    std::vector<call_frame *> frames;
    std::map<tree, call_frame *> shared_frames;
    std::map<tree, data_object *> shared_targets;
    std::map<tree, std::set<basic_block>> certain_blocks;
    std::set<spot> numbers; /* terms that this round has seen become pointers */
    size_t object_count = 0, target_count = 0;
    unsigned round = 0;
    bool has_changed = true;
    /* Where the analysis is.  */
    call_frame *current = nullptr;
    gimple *stmt = nullptr;
    bool is_certain = true, is_escaping = false;

    /* objects.cc: the objects, and what their slots hold.  */
    data_object *new_object();
    data_object *object_for(call_frame *in, const void *key);
    data_object *variable(tree decl);
    data_object *argument(size_t index);
    data_object *new_target(data_object *holder, tree pointee);
    void add_view(const spot &place, tree type);
    void merge(scalar_facts &into, const scalar_facts &from);
    void access(const memory_range &place, bool is_write);
    void load(scalar_facts &into, const spot &from, bool is_pointer, std::set<spot> &seen);
    void store(const scalar_facts &address, const scalar_facts &value);
    void copy(const scalar_facts &to, const scalar_facts &from, HOST_WIDE_INT size, tree type);

    /* statements.cc: operands and assignments.  */
    scalar_facts offset_pointer(const scalar_facts &pointer, tree pointee, tree bytes);
    memory_range locate(tree reference);
    scalar_facts value(tree t);
    void assign(const scalar_facts &address, tree type, tree source);
    void note_comparison(tree a, tree b);
    bool negates();
    void visit_assignment();

    /* calls.cc */
    void escape(const spot &place, tree type, intptr_t flags, std::set<spot> &seen);
    bool call_memory(gcall *call, tree callee);
    void call_unknown(gcall *call, tree callee);
    call_frame *frame_for(tree callee);
    void call_defined(gcall *call, tree callee);
    void visit_call(gcall *call);

    /* solver.cc */
    void visit(call_frame *callee);
};

/* Adds FLAGS, of enum accrt_use_flag, to each object that POINTER may point into.  */
void flag_targets(const scalar_facts &pointer, intptr_t flags);

scalar_facts address_of_object(data_object *object);

/* Makes INTO also allow for all that FROM does.  */
void unite_facts(scalar_facts &into, const scalar_facts &from);

#endif
