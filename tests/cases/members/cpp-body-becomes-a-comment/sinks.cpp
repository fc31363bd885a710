#include "sinks.h"

#include <unistd.h>

namespace logging {

FileSink::FileSink(const std::string& path) : path_(path) {
    fd_ = openFile(path_);
}

FileSink::~FileSink() {
    ::close(fd_);
}

void FileSink::write(Level level, const std::string& msg) {
    std::lock_guard<std::mutex> lock(mutex_);
    const auto line = format(level, msg);
    ::write(fd_, line.data(), line.size());
}

void FileSink::flush() {
    std::lock_guard<std::mutex> lock(mutex_);
    ::fsync(fd_);
}

TcpSink::TcpSink(const std::string& host) : host_(host) {
    fd_ = openTcp(host_);
}

TcpSink::~TcpSink() {
    ::close(fd_);
}

void TcpSink::write(Level level, const std::string& msg) {
    std::lock_guard<std::mutex> lock(mutex_);
    const auto line = format(level, msg);
    ::write(fd_, line.data(), line.size());
}

void TcpSink::flush() {
    std::lock_guard<std::mutex> lock(mutex_);
    ::fsync(fd_);
}

UdpSink::UdpSink(const std::string& host) : host_(host) {
    fd_ = openUdp(host_);
}

UdpSink::~UdpSink() {
    ::close(fd_);
}

void UdpSink::write(Level level, const std::string& msg) {
    std::lock_guard<std::mutex> lock(mutex_);
    const auto line = format(level, msg);
    ::write(fd_, line.data(), line.size());
}

void UdpSink::flush() {
    std::lock_guard<std::mutex> lock(mutex_);
    ::fsync(fd_);
}

PipeSink::PipeSink(const std::string& name) : name_(name) {
    fd_ = openPipe(name_);
}

PipeSink::~PipeSink() {
    ::close(fd_);
}

void PipeSink::write(Level level, const std::string& msg) {
    std::lock_guard<std::mutex> lock(mutex_);
    const auto line = format(level, msg);
    ::write(fd_, line.data(), line.size());
}

void PipeSink::flush() {
    std::lock_guard<std::mutex> lock(mutex_);
    ::fsync(fd_);
}

SyslogSink::SyslogSink(const std::string& ident) : ident_(ident) {
    fd_ = openSyslog(ident_);
}

SyslogSink::~SyslogSink() {
    ::close(fd_);
}

void SyslogSink::write(Level level, const std::string& msg) {
    std::lock_guard<std::mutex> lock(mutex_);
    const auto line = format(level, msg);
    ::write(fd_, line.data(), line.size());
}

void SyslogSink::flush() {
    std::lock_guard<std::mutex> lock(mutex_);
    ::fsync(fd_);
}

}  // namespace logging
