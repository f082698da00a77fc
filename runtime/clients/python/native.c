/* grundy._native: the calls of grundy.h, made without the interpreter's lock. All that can be said
 * in Python is left to _engine.py, whose `Call` gives the budget and hears the callbacks.
 *
 * This is not ctypes because an exception must never be lost in a callback: Ctrl-C is one. */
#define Py_LIMITED_API 0x03090000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <errno.h>
#include <time.h>

#include "grundy.h"

/* Taking the interpreter's lock may mean a wait of 5 ms, so progress is passed on no oftener. */
static const double POLL_SECONDS = 0.05;

typedef struct Handle Handle;

/* The interpreter's lock guards all of it, but for what only the calling thread touches. */
typedef struct {
    grundy_game *game;
    PyObject *call;   /* the one under way, or NULL */
    PyObject *raised; /* by a callback during it */
    Handle *dropped;  /* collected during it, and to be freed at its end */
    double next_poll;
} Engine;

/* A result or a match. It keeps its engine alive, so they may be collected in any order. */
struct Handle {
    PyObject *owner;
    grundy_result *result;
    grundy_match *match;
    Handle *next;
};

static Engine *engine_of(PyObject *capsule) {
    return PyCapsule_GetPointer(capsule, "grundy.engine");
}

static Handle *handle_of(PyObject *capsule) {
    return PyCapsule_GetPointer(capsule, "grundy.handle");
}

static int to_handle(PyObject *capsule, void *handle) {
    *(Handle **)handle = handle_of(capsule);
    return *(Handle **)handle != NULL;
}

static void free_engine(PyObject *capsule) {
    Engine *engine = engine_of(capsule);
    grundy_free(engine->game);
    free(engine);
}

static void free_handle(Handle *handle) {
    grundy_result_free(handle->result);
    grundy_match_free(handle->match);
    Py_DECREF(handle->owner);
    free(handle);
}

static void drop_handle(PyObject *capsule) {
    Handle *handle = handle_of(capsule);
    Engine *engine = engine_of(handle->owner);
    if (engine->call == NULL) {
        free_handle(handle);
    } else {
        handle->next = engine->dropped;
        engine->dropped = handle;
    }
}

/* Takes over the result or the match. With neither it gives None. */
static PyObject *new_handle(PyObject *owner, grundy_result *result, grundy_match *match) {
    if (result == NULL && match == NULL) {
        Py_RETURN_NONE;
    }
    Handle *handle = malloc(sizeof *handle);
    PyObject *capsule =
        handle == NULL ? PyErr_NoMemory() : PyCapsule_New(handle, "grundy.handle", drop_handle);
    if (handle == NULL || capsule == NULL) {
        grundy_result_free(result);
        grundy_match_free(match);
        free(handle);
        return NULL;
    }
    Py_INCREF(owner);
    *handle = (Handle){owner, result, match, NULL};
    return capsule;
}

/* ---- Callbacks ---- */

/* Takes what a method of the call returned. Its exception cancels the work, and is kept for the
 * end. Returns whether to go on. */
static bool heed(Engine *engine, PyObject *returned) {
    if (returned == NULL) {
        PyObject *type = NULL;
        PyObject *value = NULL;
        PyObject *traceback = NULL;
        PyErr_Fetch(&type, &value, &traceback);
        PyErr_NormalizeException(&type, &value, &traceback);
        if (traceback != NULL) {
            PyException_SetTraceback(value, traceback);
        }
        Py_XDECREF(type);
        Py_XDECREF(traceback);
        Py_XDECREF(engine->raised);
        engine->raised = value;
        grundy_cancel(engine->game, true);
    }
    Py_XDECREF(returned);
    return engine->raised == NULL;
}

static bool on_progress(void *data, const char *unit, int64_t done, int64_t total) {
    Engine *engine = data;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    if (now < engine->next_poll) {
        return true;
    }
    engine->next_poll = now + POLL_SECONDS;
    PyGILState_STATE state = PyGILState_Ensure();
    bool goes_on = engine->raised == NULL &&
                   heed(engine, PyErr_CheckSignals() != 0
                                    ? NULL
                                    : PyObject_CallMethod(engine->call, "on_progress", "zLL", unit,
                                                          (long long)done, (long long)total));
    PyGILState_Release(state);
    return goes_on;
}

static int on_write(void *data, const char *bytes, size_t length, bool is_remark) {
    Engine *engine = data;
    PyGILState_STATE state = PyGILState_Ensure();
    bool goes_on = engine->raised == NULL &&
                   heed(engine, PyObject_CallMethod(engine->call, is_remark ? "on_remark" : "write",
                                                    "y#", bytes, (Py_ssize_t)length));
    PyGILState_Release(state);
    return goes_on ? 0 : ECANCELED;
}

static int write_to_file(void *file, const char *bytes, size_t length, bool is_remark) {
    (void)is_remark;
    return fwrite(bytes, 1, length, file) == length ? 0 : ENOSPC;
}

static void on_problem(void *data, const grundy_problem *problem) {
    Engine *engine = data;
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    if (file != NULL) {
        grundy_render_problem(problem, "text", write_to_file, file);
        fclose(file);
    }
    PyGILState_STATE state = PyGILState_Ensure();
    heed(engine,
         PyObject_CallMethod(engine->call, "on_problem", "iLLyyyyy", (int)problem->code,
                             (long long)problem->line, (long long)problem->column, problem->message,
                             problem->hint, problem->detail, problem->file, text));
    PyGILState_Release(state);
    free(text);
}

static bool on_wording(void *data, const char *name, const char *value, char *phrase, size_t size) {
    Engine *engine = data;
    PyGILState_STATE state = PyGILState_Ensure();
    PyObject *words = PyObject_CallMethod(engine->call, "on_wording", "sy", name, value);
    bool is_offered = words != NULL && PyBytes_Check(words);
    if (is_offered) {
        snprintf(phrase, size, "%s", PyBytes_AsString(words));
    }
    heed(engine, words);
    PyGILState_Release(state);
    return is_offered;
}

/* ---- Calls ---- */

/* The sorts of entry in a list of options, as in _values.py. */
enum { NUMBER, TRUTH, TEXT, TYPED, LIST, POSITION, END };

static bool add_entry(grundy_options *options, PyObject *entry) {
    int sort = END;
    const char *name = NULL;
    long long number = 0;
    const char *text = NULL;
    if (!PyArg_ParseTuple(entry, "isL|y", &sort, &name, &number, &text)) {
        return false;
    }
    if (sort == NUMBER) {
        grundy_add_number(options, name, number);
    } else if (sort == TRUTH) {
        grundy_add_truth(options, name, number != 0);
    } else if (sort == TEXT) {
        grundy_add_text(options, name, text);
    } else if (sort == TYPED) {
        grundy_add_typed(options, name, text);
    } else if (sort == LIST) {
        grundy_begin_list(options, name);
    } else if (sort == POSITION) {
        grundy_begin_position(options, name, text);
    } else {
        grundy_end(options);
    }
    return true;
}

typedef struct {
    PyObject *owner;
    Engine *engine;
    grundy_game *game;
    grundy_options *options;
    PyThreadState *thread;
} Work;

/* Readies the game for a call, and lets go of the interpreter's lock. `setup` is the tuple
 * (engine, call, options, time, memory, threads, patient). */
static bool begin(Work *work, PyObject *setup) {
    PyObject *call = NULL;
    PyObject *entries = NULL;
    double time = 0;
    Py_ssize_t memory = 0;
    int threads = 0;
    int is_patient = 0;
    if (!PyArg_ParseTuple(setup, "OOO!dnip", &work->owner, &call, &PyList_Type, &entries, &time,
                          &memory, &threads, &is_patient) ||
        (work->engine = engine_of(work->owner)) == NULL) {
        return false;
    }
    if (work->engine->call != NULL) {
        PyErr_SetString(PyExc_RuntimeError, "a game cannot be used from inside one of its own "
                                            "calls, as by its progress callback: load another");
        return false;
    }
    work->options = grundy_options_new();
    if (work->options == NULL) {
        PyErr_NoMemory();
        return false;
    }
    for (Py_ssize_t i = 0; i < PyList_Size(entries); i++) {
        if (!add_entry(work->options, PyList_GetItem(entries, i))) {
            grundy_options_free(work->options);
            return false;
        }
    }
    work->engine->call = call;
    work->game = work->engine->game;
    grundy_cancel(work->game, false);
    grundy_set_time(work->game, time);
    grundy_set_memory(work->game, (size_t)memory);
    grundy_set_threads(work->game, threads);
    grundy_set_patient(work->game, is_patient);
    work->thread = PyEval_SaveThread();
    return true;
}

/* Returns (status, result, match), or raises what a callback did. */
static PyObject *finish(Work *work, grundy_status status, grundy_result *result,
                        grundy_match *match) {
    grundy_options_free(work->options);
    PyEval_RestoreThread(work->thread);
    Engine *engine = work->engine;
    PyObject *raised = engine->raised;
    engine->raised = engine->call = NULL;
    while (engine->dropped != NULL) {
        Handle *handle = engine->dropped;
        engine->dropped = handle->next;
        free_handle(handle);
    }
    if (raised != NULL) {
        grundy_result_free(result);
        grundy_match_free(match);
        PyErr_SetObject((PyObject *)Py_TYPE(raised), raised);
        Py_DECREF(raised);
        return NULL;
    }
    return Py_BuildValue("iNN", (int)status, new_handle(work->owner, result, NULL),
                         new_handle(work->owner, NULL, match));
}

static PyObject *new_engine(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    Engine *engine = calloc(1, sizeof *engine);
    grundy_game *game = grundy_new();
    PyObject *capsule = engine == NULL || game == NULL
                            ? PyErr_NoMemory()
                            : PyCapsule_New(engine, "grundy.engine", free_engine);
    if (engine == NULL || capsule == NULL) {
        grundy_free(game);
        free(engine);
        return NULL;
    }
    engine->game = game;
    grundy_on_progress(game, on_progress, engine);
    grundy_on_problem(game, on_problem, engine);
    grundy_on_wording(game, on_wording, engine);
    return capsule;
}

/* With a text, `word` is only its name. */
static PyObject *load(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *setup = NULL;
    const char *word = NULL;
    const char *text = NULL;
    Py_ssize_t length = 0;
    Work work;
    if (!PyArg_ParseTuple(arguments, "Oyz#", &setup, &word, &text, &length) ||
        !begin(&work, setup)) {
        return NULL;
    }
    grundy_status status = text == NULL
                               ? grundy_load(work.game, word, work.options)
                               : grundy_parse(work.game, word, text, (size_t)length, work.options);
    return finish(&work, status, NULL, NULL);
}

static PyObject *set_params(PyObject *Py_UNUSED(module), PyObject *setup) {
    Work work;
    if (!begin(&work, setup)) {
        return NULL;
    }
    return finish(&work, grundy_set_params(work.game, work.options), NULL, NULL);
}

static PyObject *ask(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *setup = NULL;
    const char *question = NULL;
    Work work;
    if (!PyArg_ParseTuple(arguments, "Os", &setup, &question) || !begin(&work, setup)) {
        return NULL;
    }
    grundy_result *result = NULL;
    grundy_status status = grundy_ask(work.game, question, work.options, &result);
    return finish(&work, status, result, NULL);
}

static PyObject *render(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *setup = NULL;
    Handle *handle = NULL;
    const char *format = NULL;
    Work work;
    if (!PyArg_ParseTuple(arguments, "OO&y", &setup, to_handle, &handle, &format) ||
        !begin(&work, setup)) {
        return NULL;
    }
    return finish(&work, grundy_render(handle->result, format, on_write, work.engine), NULL, NULL);
}

/* Writes nothing unless the column is all numbers. */
static PyObject *column(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *setup = NULL;
    Handle *handle = NULL;
    Py_ssize_t index = 0;
    Work work;
    if (!PyArg_ParseTuple(arguments, "OO&n", &setup, to_handle, &handle, &index) ||
        !begin(&work, setup)) {
        return NULL;
    }
    size_t count = 0;
    const int64_t *numbers = grundy_column(handle->result, (size_t)index, &count);
    if (numbers != NULL) {
        on_write(work.engine, (const char *)numbers, count * sizeof *numbers, false);
    }
    return finish(&work, GRUNDY_OK, NULL, NULL);
}

static PyObject *new_match(PyObject *Py_UNUSED(module), PyObject *setup) {
    Work work;
    if (!begin(&work, setup)) {
        return NULL;
    }
    grundy_match *match = NULL;
    grundy_result *scene = NULL;
    grundy_status status = grundy_match_new(work.game, work.options, &match, &scene);
    return finish(&work, status, scene, match);
}

static PyObject *say(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *setup = NULL;
    Handle *handle = NULL;
    const char *words = NULL;
    Work work;
    if (!PyArg_ParseTuple(arguments, "OO&y", &setup, to_handle, &handle, &words) ||
        !begin(&work, setup)) {
        return NULL;
    }
    grundy_result *reply = NULL;
    grundy_status status = grundy_match_say(handle->match, words, &reply);
    return finish(&work, status, reply, NULL);
}

static PyObject *version(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    return PyUnicode_FromString(grundy_version());
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyMethodDef functions[] = {
        {"new_engine", new_engine, METH_NOARGS, NULL}, {"load", load, METH_VARARGS, NULL},
        {"set_params", set_params, METH_O, NULL},      {"ask", ask, METH_VARARGS, NULL},
        {"render", render, METH_VARARGS, NULL},        {"column", column, METH_VARARGS, NULL},
        {"new_match", new_match, METH_O, NULL},        {"say", say, METH_VARARGS, NULL},
        {"version", version, METH_NOARGS, NULL},       {NULL, NULL, 0, NULL}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "grundy._native",
                                 .m_methods = functions};
    return PyModule_Create(&module);
}
