// dialc.h for Python, by the stable ABI. Each function takes strings and handles, and returns a
// string, or a handle and a string. On an error it calls the module's `fail` with the JSON.
#include <Python.h>

#include "Api/Binding.h"

#include <array>

using namespace dialc::binding;

namespace {

constexpr const char *handleName = "dialc.Handle";

struct Release {
  void operator()(PyObject *object) const { Py_DecRef(object); }
};
using Reference = std::unique_ptr<PyObject, Release>;

class Caller {
public:
  Caller(PyObject *const *arguments, size_t count) : arguments(arguments), count(count) {}

  dialc_text text(size_t index) {
    PyObject *object = at(index);
    Py_ssize_t size = 0;
    if (PyUnicode_Check(object)) {
      if (const char *data = PyUnicode_AsUTF8AndSize(object, &size))
        return {data, static_cast<size_t>(size)};
      // A lone surrogate becomes bytes that are no UTF-8, which the library reports.
      PyErr_Clear();
      copies.at(index).reset(PyUnicode_AsEncodedString(object, "utf-8", "surrogatepass"));
    } else if (PyBytes_Check(object) || PyByteArray_Check(object) || PyMemoryView_Check(object)) {
      copies.at(index).reset(PyBytes_FromObject(object));
    }
    char *data = nullptr;
    if (!copies.at(index) || PyBytes_AsStringAndSize(copies[index].get(), &data, &size) != 0)
      throw WrongType{"expected str or bytes"};
    return {data, static_cast<size_t>(size)};
  }

  dialc_time time(size_t index) {
    dialc_time number = PyLong_AsLongLong(at(index));
    if (PyErr_Occurred())
      throw WrongType{"expected a time, in whole milliseconds"};
    return number;
  }

  Handle &handle(size_t index) {
    void *data = PyCapsule_GetPointer(at(index), handleName);
    if (!data)
      throw WrongType{"expected a handle"};
    return *static_cast<Handle *>(data);
  }

  /// A stream or a turn is used with the interpreter's lock held, so threads may share those too.
  template <typename Call> void run(bool isThreadSafe, Call call) {
    PyThreadState *state = isThreadSafe ? PyEval_SaveThread() : nullptr;
    call();
    if (state)
      PyEval_RestoreThread(state);
  }

private:
  PyObject *at(size_t index) const {
    if (index >= count)
      throw WrongType{"an argument is missing"};
    return arguments[index];
  }

  PyObject *const *arguments;
  size_t count;
  std::array<Reference, mostArguments> copies;
};

PyObject *deliver(PyObject *module, Result &result) {
  if (!result.text)
    return PyErr_NoMemory();
  if (result.status != DIALC_OK)
    return PyObject_CallMethod(module, "fail", "s", result.text);
  if (!result.made)
    return PyUnicode_FromString(result.text);
  Reference capsule(PyCapsule_New(result.made.get(), handleName, [](PyObject *own) {
    delete static_cast<Handle *>(PyCapsule_GetPointer(own, handleName));
  }));
  if (!capsule)
    return nullptr;
  std::ignore = result.made.release();
  return Py_BuildValue("(Os)", capsule.get(), result.text);
}

template <auto Function>
PyObject *bound(PyObject *module, PyObject *const *arguments, Py_ssize_t count) {
  try {
    Caller caller(arguments, count);
    Result result;
    call(Function, caller, result);
    return deliver(module, result);
  } catch (const WrongType &error) {
    PyErr_SetString(PyExc_TypeError, error.message);
    return nullptr;
  } catch (const std::bad_alloc &) {
    return PyErr_NoMemory();
  }
}

template <auto Function> PyMethodDef describe(const char *name) {
  // The flag says what the type really is. GCC allows the cast only by way of this one.
  auto untyped = reinterpret_cast<void (*)()>(bound<Function>);
  return {name, reinterpret_cast<PyCFunction>(untyped), METH_FASTCALL};
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier): Python names it.
PyMODINIT_FUNC PyInit__native() {
#define DESCRIBE(name) describe<dialc_##name>(#name),
  static PyMethodDef functions[] = {DIALC_FUNCTIONS(DESCRIBE){}};
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "dialc._native", nullptr, 0, functions};
  return PyModuleDef_Init(&definition);
}
